/* SUMO's files as files: configurations, encodings, mistakes, limits, and what is named as not modelled. */
#define ZLIB_CONST
#include <stdlib.h>
#include <zlib.h>

#include "common/phrase.h"
#include "server/scene/sumo/values.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

#define ROAD "<net><edge id='r'><lane id='r_0' speed='9' length='90' shape='0,0 90,0'/></edge></net>"
#define TRIP(id) "<routes><trip id='" id "' depart='20' from='r'/></routes>"
#define FILES(...) ((const EmbeddedFile[]){__VA_ARGS__, {0}})

static uint32_t count_departures(const EmbeddedFile *files) {
    Error error = {0};
    Scene *scene = try_files(files, NULL, &error);
    assert_string_equal(error.message, "");
    uint32_t count = scene->world->roads->demand.departures.count;
    scene_destroy(scene);
    return count;
}

static Error refusal_of(const EmbeddedFile *files) {
    Error error;
    assert_null(try_files(files, NULL, &error));
    return error;
}

#define ROUTES_FILE(content) \
    FILES(TEXT_FILE("t.sumocfg", "<c><n v='n.xml'/><r v='r.xml'/></c>"), TEXT_FILE("n.xml", ROAD), {"r.xml", content})
#define TEXT(text) ((Bytes){text, sizeof(text) - 1})

static void assert_routes_refused(Bytes content, const char *message) {
    assert_contains(refusal_of(ROUTES_FILE(content)).message, message);
}

static Bytes gzipped(Arena *arena, const char *text) {
    enum { ROOM = 1024 };
    char *packed = arena_alloc(arena, ROOM, 1);
    z_stream zip = {
        .next_in = (const Bytef *)text, .avail_in = (uInt)strlen(text), .next_out = (Bytef *)packed, .avail_out = ROOM};
    assert_int_equal(deflateInit2(&zip, 6, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&zip, Z_FINISH), Z_STREAM_END);
    deflateEnd(&zip);
    return (Bytes){packed, zip.total_out};
}

TEST(a_configuration_may_be_written_in_any_of_sumos_ways) {
    static const char *const configs[] = {
        "<configuration><input><net-file value='n.xml'/><route-files value='a.xml,b c.xml'/></input></configuration>",
        "<sumoConfiguration><net-file value='n.xml'/><time><routes value=' a.xml , b c.xml '/></time>"
        "</sumoConfiguration>",
        "<c><n v='n.xml'/><r v='a.xml'/><a v='b%20c.xml'/><e v=''/></c>",
        "<c><net>n.xml</net><route-files>\n  a.xml,\n  b c.xml\n</route-files></c>"};
    for (uint32_t i = 0; i < COUNT_OF(configs); i++) {
        assert_int_equal(count_departures(FILES(TEXT_FILE("t.sumocfg", configs[i]), TEXT_FILE("n.xml", ROAD),
                                                TEXT_FILE("a.xml", TRIP("a")), TEXT_FILE("b c.xml", TRIP("b")))),
                         2);
    }
    assert_contains(refusal_of(FILES(TEXT_FILE("t.sumocfg", ROAD))).message, "t.sumocfg:1:1: net: this is not a SUMO");
    assert_contains(refusal_of(FILES(TEXT_FILE("t.sumocfg", "<c/>"))).message, "needs one network");
    assert_int_equal(count_departures(FILES(TEXT_FILE("T.NET.XML", ROAD))), 0);
}

TEST(a_path_starts_from_the_file_that_names_it) {
    assert_int_equal(
        count_departures(FILES(
            TEXT_FILE("x/t.sumocfg", "<c><n v='/nets/n.xml'/><r v='y/a.xml'/></c>"), TEXT_FILE("/nets/n.xml", ROAD),
            TEXT_FILE("x/y/a.xml", "<routes><include href='z/b.xml'/><include href='c.xml'/></routes>"),
            TEXT_FILE("x/y/z/b.xml", TRIP("b")),
            TEXT_FILE("x/y/c.xml", "<vehicle id='c' depart='0'><route edges='r'/></vehicle>"))),
        2);
    assert_contains(refusal_of(FILES(TEXT_FILE("x/t.sumocfg", "<c>\n<n v='n.xml'/></c>"))).message,
                    "x/t.sumocfg:2:1: x/n.xml is not among");
}

TEST(any_file_may_be_gzipped) {
    Arena arena = {0};
    Bytes routes = gzipped(&arena, TRIP("a"));
    assert_int_equal(count_departures(FILES({"t.sumocfg.gz", gzipped(&arena, "<c><n v='n.gz'/><r v='a.gz'/></c>")},
                                            {"n.gz", gzipped(&arena, ROAD)}, {"a.gz", routes})),
                     1);
    assert_routes_refused((Bytes){routes.at, routes.size - 12}, "the gzip data is damaged: it is cut short");
    char *damaged = arena_text(&arena, routes.at, routes.size);
    damaged[routes.size - 6] ^= 1;
    assert_routes_refused((Bytes){damaged, routes.size}, "the gzip data is damaged");
    arena_free(&arena);
}

TEST(begin_and_end_set_the_clock_and_the_length_of_the_run) {
    const Scene *scene = LOAD(.options = "<time><begin value='7:00:00'/><end value='25260'/></time><seed value='9'/>");
    assert_near(scene->start_clock_s, 25200, 0);
    assert_int_equal(scene->end_tick, minutes(1));
    assert_false(scene->ends_when_spent);
    assert_int_equal(scene->recipe.seed, 9);
    scene = LOAD(.options = "<end value='-1'/><time-to-teleport value='-1'/>");
    assert_near(scene->start_clock_s, 0, 0);
    assert_true(scene->ends_when_spent);
    assert_int_equal(scene->world->roads->stuck_ticks, 0);
    assert_int_equal(LOAD(0)->world->roads->stuck_ticks, minutes(5));
    assert_int_equal(LOAD(.options = "<end value='60'/>", .setting = "sumo.end=00:10")->end_tick, minutes(10));
    assert_refuses("t.sumocfg:", "before it begins", .options = "<begin value='9'/><end value='8'/>");
}

TEST(output_and_gui_options_are_ignored_without_a_word) {
    assert_string_equal(
        omissions_of(LOAD(.options = "<output><lanechange-output.xy value='1'/></output><fcd-output value='f.xml'/>"
                                     "<gui-settings-file value='no.xml'/><gui_only><new-thing value='1'/></gui_only>"
                                     "<no-step-log value='true'/><step-length value='0.05'/>")),
        "");
}

static uint64_t fingerprint(const EmbeddedFile *files) {
    Error error = {0};
    Scene *scene = try_files(files, NULL, &error);
    assert_string_equal(error.message, "");
    World *world = world_create(scene->world);
    for (Tick tick = 0; tick < minutes(1); tick++) {
        world_tick(world);
    }
    uint64_t hash = world_hash(world);
    world_destroy(world);
    scene_destroy(scene);
    return hash;
}

TEST(a_yaml_scene_can_name_the_same_files) {
    EmbeddedFile files[] = {
        TEXT_FILE("x/t.sumocfg", "<c><n v='n.xml'/><r v='r.xml'/><a v='a.xml'/><b v='60'/><seed v='4'/></c>"),
        {0},
        TEXT_FILE("x/n.xml", ROAD),
        TEXT_FILE("x/a.xml", "<additional><vType id='t' length='3'/></additional>"),
        TEXT_FILE("x/r.xml", "<routes><flow id='f' type='t' from='r' end='900' probability='0.3'/></routes>"),
        {0}};
    files[1] = files[0];
    uint64_t hash = fingerprint(files);
    files[0] = TEXT_FILE("x/t.yaml", "parts: sumo\nsumo.config: t.sumocfg");
    assert_int_equal(fingerprint(files), hash);
    files[0] = TEXT_FILE("x/t.yaml", "parts: sumo\nseed: 4\nstart: 00:01\n"
                                     "sumo: {net: n.xml, routes: [r.xml], additional: a.xml}");
    assert_int_equal(fingerprint(files), hash);
    files[0] = TEXT_FILE("x/t.yaml", "parts: sumo\nsumo: {config: t.sumocfg, scale: 2}");
    assert_int_not_equal(fingerprint(files), hash);
    files[0] = TEXT_FILE("x/t.yaml", "parts: sumo\nsumo.net: gone.xml");
    assert_contains(refusal_of(files).message, "x/t.yaml:2:11: x/gone.xml");
}

TEST(a_file_that_is_cut_short_anywhere_says_so) {
    const Bytes whole = TEXT("<?xml version='1.0'?>\n<routes>\n<!-- a -->\n<vType id='\xc3\xa9'/>\n"
                             "<vehicle id='v' depart='0'>\n<route edges='r'/></vehicle>\n</routes>");
    assert_int_equal(count_departures(ROUTES_FILE(whole)), 1);
    assert_routes_refused(TEXT(""), "r.xml:1:1: the file is empty");
    for (size_t size = 1; size < whole.size; size++) {
        assert_routes_refused((Bytes){whole.at, size}, "the file is cut short");
    }
    assert_routes_refused((Bytes){whole.at, whole.size - 3}, "r.xml:7:1: ");
}

TEST(a_file_is_read_in_the_encoding_that_it_declares) {
    static const char *const encodings[][3] = {{"UTF-8", "\xc3\xa9", "233"},
                                               {"utf8", "\xe2\x82\xac", "8364"},
                                               {"iso-8859-1", "\xe9", "233"},
                                               {"windows-1252", "\x80", "8364"},
                                               {"ISO-8859-2", "\xb3", "322"}};
    for (uint32_t i = 0; i < COUNT_OF(encodings); i++) {
        Phrase text = phrase("<?xml version='1.0' encoding='%s'?><routes><vType id='%s'/>"
                             "<trip id='t' type='&#%s;' depart='0' from='r'/></routes>",
                             encodings[i][0], encodings[i][1], encodings[i][2]);
        assert_int_equal(count_departures(ROUTES_FILE(((Bytes){text.text, strlen(text.text)}))), 1);
    }
    assert_int_equal(count_departures(ROUTES_FILE(TEXT("\xef\xbb\xbf" TRIP("a")))), 1);
    assert_int_equal(count_departures(ROUTES_FILE(TEXT("\xff\xfe<\0a\0/\0>\0"))), 0);
}

TEST(a_wrong_encoding_gives_file_line_and_cause) {
    assert_routes_refused(TEXT("<routes>\n<vType id='caf\xe9'/></routes>"),
                          "r.xml:2:15: this is not XML, or not in the encoding");
    assert_routes_refused(TEXT("<?xml version='1.0' encoding='Shift_JIS'?><routes/>"), "save the file in UTF-8");
    assert_routes_refused(TEXT("<?xml version='1.0' encoding='UTF-16'?><routes/>"), "save the file in UTF-8");
    assert_routes_refused(TEXT("<?xml version='1.0' encoding='utf8'?>\n<a>\xe9 </a>"), "r.xml:2:4: ");
}

TEST(what_is_unknown_or_unreachable_gives_file_line_and_cause) {
    assert_refuses("t.rou.xml:3:2: route: ", "unknown edge 'nowhere'",
                   .routes = "<vehicle id='v' depart='0'>\n <route edges='ab nowhere'/></vehicle>");
    assert_refuses("t.rou.xml:2:1: trip 't': ", "no route leads from 'ab' to 'island'",
                   .routes = "<trip id='t' depart='0' from='ab' to='island'/>");
    assert_refuses("t.rou.xml:2:1: vehicle 'v': ", "no connection leads from 'ab' to 'cd'",
                   .routes = "<vehicle id='v' depart='0'><route edges='ab cd'/></vehicle>");
    assert_refuses("t.rou.xml:2:1: ", "no lane of 'spur' allows", .routes = "<trip id='t' depart='0' from='spur'/>");
    assert_refuses("t.rou.xml:2:1: ", "no lane 2", .routes = "<trip id='t' depart='0' from='ab' departLane='2'/>");
    assert_refuses("t.rou.xml:2:1: ", "unknown route 'x'", .routes = "<vehicle id='v' depart='0' route='x'/>");
    assert_refuses("t.rou.xml:2:1: ", "unknown type 'x'", .routes = "<trip id='t' depart='0' from='ab' type='x'/>");
    assert_refuses("t.rou.xml:2:1: ", "the nearest is 'truck'", .routes = "<vType id='t' vClass='truk'/>");
    assert_refuses("t.rou.xml:3:1: ", "has this id already", .routes = "<vType id='t'/>\n<vType id='t'/>");
    assert_refuses("t.add.xml:2:1: ", "unknown lane 'ab_2'", .additional = "<busStop id='s' lane='ab_2'/>");
    assert_refuses("t.add.xml:2:1: ", "off the lane", .additional = "<busStop id='s' lane='ab_0' endPos='300'/>");
    assert_refuses("t.net.xml:2:1: ", "unknown edge 'a'", .net = "<connection from='a' to='b'/>");
    assert_refuses("t.net.xml:1:1: ", "no edges", .net = "");
    assert_routes_refused(TEXT(ROAD), "r.xml:1:1: net: this is not a file of routes");
}

TEST(a_number_that_is_not_one_gives_file_line_and_cause) {
    static const char *const wrong[] = {"",      "fast", "1,5",   "5 m", "nan", "inf",
                                        "1e999", "0x10", "1.2.3", "-",   ".",   "1e"};
    for (uint32_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_refuses("t.rou.xml:2:1: vType 't': ", phrase("accel must be a number, not '%s'", wrong[i]).text,
                       .routes = phrase("<vType id='t' accel='%s'/>", wrong[i]).text);
    }
    assert_refuses("t.rou.xml:2:1: ", "sigma must be from 0 to 1, not 2", .routes = "<vType id='t' sigma='2'/>");
    assert_refuses("t.rou.xml:2:1: ", "a whole number", .routes = "<flow id='f' from='ab' number='2.5'/>");
    assert_refuses("t.sumocfg:2:1: end: ", "not 'noon'", .options = "<end value='noon'/>");
    assert_refuses("t.net.xml:3:1: lane 'l': ", "not '9;0'",
                   .net = "<edge id='e'>\n<lane id='l' speed='9' length='9' shape='0,0 9;0'/></edge>");
}

TEST(numbers_come_out_as_the_c_library_reads_them) {
    Dice dice = dice_from_seed(1);
    for (uint32_t i = 0; i < 20000; i++) {
        Dice one = dice_for(dice, i);
        Phrase text = phrase("%.*f", (int)dice_below(one, 0, 18),
                             ((double)dice_unit(one, 1) - 0.5) * (1 << dice_below(one, 2, 30)) / 7);
        double number;
        assert_int_equal(parse_numbers(text.text, &number, 1), 1);
        assert_true(number == strtod(text.text, NULL));
    }
}

TEST(depth_size_and_reach_have_limits) {
    Buffer text = {0};
    for (uint32_t i = 0; i < XML_DEPTH_LIMIT; i++) {
        buffer_format(&text, "<a>");
    }
    assert_refuses("t.rou.xml:2:", "nested deeper than the limit of 32", .routes = text.at);
    text.size = 0;
    buffer_format(&text, "<vType id='%*s'/>", XML_TAG_LIMIT + (1 << 20), "");
    assert_refuses("t.rou.xml:2:1: ", "longer than the limit of 16 MiB", .routes = text.at);
    buffer_free(&text);
    assert_refuses("t.rou.xml:2:1: ", "includes within includes", .routes = "<include href='t.rou.xml'/>");
    assert_routes_refused(TEXT("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"), "entities are not supported");
    assert_refuses("t.net.xml:2:", "too far out",
                   .net = "<edge id='e'><lane id='l' speed='9' length='9' shape='0,0 70000,70000'/></edge>");
    assert_refuses("t.sumocfg: ", "the curves that join its lanes",
                   .net = "<edge id='a'><lane id='a_0' speed='9' length='9' shape='0,0 90,0'/></edge>"
                          "<edge id='b'><lane id='b_0' speed='9' length='9' shape='90,400000 0,400000'/></edge>"
                          "<connection from='a' to='b' fromLane='0' toLane='0' dir='l' state='M'/>");
}

TEST(what_is_not_modelled_is_named_once_with_a_count) {
    const Scene *scene =
        LOAD(.options = "<lateral-resolution value='0.8'/>",
             .additional = "<rerouter id='x' edges='ab'><interval begin='0' end='9'/></rerouter>\n"
                           "<vType id='t' lcPushy='1' carFollowModel='IDM' imgFile='a.png'/>",
             .routes = "<person id='p' depart='0'><walk edges='ab'/></person>\n"
                       "<trip id='a' depart='0' from='ab' departPosLat='left'/><person id='q' depart='0'/>\n"
                       "<trip id='b' depart='triggered' from='ab'/>\n"
                       "<trip id='c' depart='0' from='ab' departPosLat='1'><param key='has.ssm.device' value='1'/>"
                       "<stop edge='ab' triggered='person'/></trip>");
    assert_string_equal(omissions_of(scene),
                        "the option lateral-resolution (1, first at t.sumocfg:2)\n"
                        "<rerouter> (1, first at t.add.xml:2)\n"
                        "the car-following model IDM, for which Krauss stands in (1, first at t.add.xml:3)\n"
                        "lcPushy of <vType> (1, first at t.add.xml:3)\n"
                        "<person> (2, first at t.rou.xml:2)\n"
                        "departPosLat of <trip> (2, first at t.rou.xml:3)\n"
                        "vehicles that depart when triggered, which are left out (1, first at t.rou.xml:4)\n"
                        "param has.ssm.device of <trip> (1, first at t.rou.xml:5)\n"
                        "triggered of <stop> (1, first at t.rou.xml:5)\n");
    assert_int_equal(scene->world->roads->demand.departures.count, 2);
}

/* The vehicles have no way to drive, so the limit can only be named if it is met before the first is drawn. */
TEST(a_flow_far_past_the_limit_is_refused_before_it_is_drawn) {
    static const char *const rates[] = {"number='2000000000' end='9'", "number='2000000000' end='0'", "period='0.001'",
                                        "period='exp(1000)'"};
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        assert_refuses("t.rou.xml:2:1: ", "more vehicles than the limit of 10000000",
                       .routes = phrase("<flow id='f' from='ab' to='island' %s/>", rates[i]).text);
    }
    assert_int_equal(
        LOAD(.routes = "<flow id='f' from='ab' period='0.001' end='86400'/>", .options = "<begin value='86399'/>")
            ->world->roads->demand.departures.count,
        1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_configuration_may_be_written_in_any_of_sumos_ways),
        cmocka_unit_test(a_path_starts_from_the_file_that_names_it),
        cmocka_unit_test(any_file_may_be_gzipped),
        cmocka_unit_test(begin_and_end_set_the_clock_and_the_length_of_the_run),
        cmocka_unit_test(output_and_gui_options_are_ignored_without_a_word),
        cmocka_unit_test(a_yaml_scene_can_name_the_same_files),
        cmocka_unit_test(a_file_that_is_cut_short_anywhere_says_so),
        cmocka_unit_test(a_file_is_read_in_the_encoding_that_it_declares),
        cmocka_unit_test(a_wrong_encoding_gives_file_line_and_cause),
        cmocka_unit_test(what_is_unknown_or_unreachable_gives_file_line_and_cause),
        cmocka_unit_test(a_number_that_is_not_one_gives_file_line_and_cause),
        cmocka_unit_test(numbers_come_out_as_the_c_library_reads_them),
        cmocka_unit_test(depth_size_and_reach_have_limits),
        cmocka_unit_test(what_is_not_modelled_is_named_once_with_a_count),
        cmocka_unit_test(a_flow_far_past_the_limit_is_refused_before_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
