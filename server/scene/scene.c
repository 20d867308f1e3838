#include "server/scene/scene.h"

#include <inttypes.h>
#include <strings.h>

#include "common/memory.h"
#include "common/phrase.h"
#include "common/text.h"
#include "server/scene/building.h"
#include "server/scene/clearings.h"
#include "server/scene/commuting.h"
#include "server/scene/exhibition.h"
#include "server/scene/highway/circuit.h"
#include "server/scene/incidents.h"
#include "server/scene/keys.h"
#include "server/scene/lift_study.h"
#include "server/scene/place/place.h"
#include "server/scene/plague.h"
#include "server/scene/premises.h"
#include "server/scene/reader.h"
#include "server/scene/streets.h"
#include "server/scene/sumo/sumo.h"
#include "server/scene/townscape.h"
#include "server/scene/typing.h"
#include "server/sim/world_def.h"

#define MILLING_S 600    /* the length of a run in a place that never empties */
#define GROUNDS_M 250.0F /* round a building that stands alone */

const EmbeddedFile *scene_find_builtin(const char *name, Error *error) {
    const EmbeddedFile *found = embedded_find(builtin_scenes, name);
    if (!found) {
        Nearest nearest = {.wanted = name};
        for (const EmbeddedFile *file = builtin_scenes; file->name; file++) {
            nearest_offer(&nearest, file->name);
        }
        error_set(error, ERROR_NOT_FOUND,
                  "no built-in scene is named '%.80s'; the nearest is '%s', and "
                  "'diorama scenes' lists them all",
                  name, nearest.best);
    }
    return found;
}

const char *scene_file_key(const char *setting) {
    setting += strspn(setting, " \t");
    size_t size = strcspn(setting, " \t=");
    for (const SceneKey *key = scene_keys; key < scene_keys + scene_key_count; key++) {
        bool names_files = key->notation == AS_PATH || key->notation == AS_PATHS;
        if (names_files && strlen(key->name) == size && strncasecmp(key->name, setting, size) == 0) {
            return key->name;
        }
    }
    return NULL;
}

static Bytes copy_bytes(Arena *arena, Bytes bytes) {
    return (Bytes){arena_text(arena, bytes.at, bytes.size), bytes.size};
}

/* A name with a dot or a slash in it is a file's. */
static bool fetch_text(Arena *arena, const char *name, Bytes *text, Error *error) {
    if (!strpbrk(name, "./")) {
        const EmbeddedFile *builtin = scene_find_builtin(name, error);
        *text = builtin ? builtin->content : (Bytes){0};
        return builtin != NULL;
    }
    Buffer file = {0};
    bool read = buffer_read_file(&file, name, SCENE_SIZE_LIMIT, error);
    *text = copy_bytes(arena, buffer_bytes(&file));
    buffer_free(&file);
    return read;
}

static void copy_recipe(Scene *scene, const Recipe *recipe) {
    Arena *arena = &scene->arena;
    const char **settings = ARENA_NEW(arena, const char *, recipe->setting_count);
    for (uint32_t i = 0; i < recipe->setting_count; i++) {
        settings[i] = arena_format(arena, "%s", recipe->settings[i]);
    }
    scene->recipe = (Recipe){.name = arena_format(arena, "%s", recipe->name),
                             .text = recipe->text.at ? copy_bytes(arena, recipe->text) : (Bytes){0},
                             .settings = settings,
                             .setting_count = recipe->setting_count,
                             .seed = recipe->seed,
                             .has_files = true};
}

/* The recipe keeps it in UTF-8, since a recording holds it as text. */
static bool settle_text(Arena *arena, Recipe *recipe, Error *error) {
    if (!recipe->text.at && !fetch_text(arena, recipe->name, &recipe->text, error)) {
        return false;
    }
    recipe->text = typing_to_utf8(arena, recipe->text);
    return recipe->text.size <= SCENE_SIZE_LIMIT ||
           FAIL(error, ERROR_BAD_REQUEST, "%s is larger than the limit of %d MiB", recipe->name,
                SCENE_SIZE_LIMIT >> 20);
}

static bool read_settings(Scene *scene, Settings *settings, Error *error) {
    Recipe *recipe = &scene->recipe;
    settings_init(settings, &scene->arena, recipe->name);
    bool sound = true;
    if (sumo_adopt(settings)) {
        recipe->text = (Bytes){"", 0};
    } else {
        sound = settle_text(&scene->arena, recipe, error) && reader_apply_yaml(settings, recipe->text, error);
    }
    for (uint32_t i = 0; sound && i < recipe->setting_count; i++) {
        sound = reader_apply_setting(settings, recipe->settings[i], error);
    }
    if (sound && recipe->seed != SCENE_OWN_SEED) {
        sound = reader_apply_setting(settings, phrase("seed=%" PRId64, recipe->seed).text, error);
    }
    return sound && settings_check_parts(settings, error) &&
           (!settings_has_part(settings, PART_HIGHWAY) || circuit_check(settings, error)) &&
           (!settings_has_part(settings, PART_SUMO) || sumo_check(settings, error)) &&
           (!settings_has_part(settings, PART_OUTBREAK) || plague_settle(settings, error)) &&
           (!settings_has_part(settings, PART_LIFT_STUDY) || lift_study_check(settings, error)) &&
           (!settings_has_part(settings, PART_SHOWROOM) || exhibition_check(settings, error)) &&
           (!settings_has_part(settings, PART_OFFICE) || premises_settle(settings, error)) &&
           (!settings_has_part(settings, PART_STREETS) || streets_settle(settings, error)) &&
           (settings_has_part(settings, PART_SUMO) || townscape_check(settings, error)) &&
           (!settings_has_part(settings, PART_COMMUTE) || commuting_settle(settings, error));
}

static void add_offices(Scene *scene, const Settings *settings, WorldDef *world) {
    for (uint32_t i = 0; i < settings->premises.count; i++) {
        OfficeDef office = building_build(&settings->premises.items[i], &scene->arena, &scene->stage);
        LIST_ADD(&scene->arena, world->offices, office);
    }
}

static void generate(Scene *scene, const Settings *settings, WorldDef *world) {
    bool has_streets = settings_has_part(settings, PART_STREETS);
    float reach_m = has_streets ? settings->streets.drawn_to_m : GROUNDS_M;
    reach_m = settings_has_part(settings, PART_OUTBREAK) ? plague_reach_m(settings) : reach_m;
    stage_init(&scene->stage, (Vec2){-reach_m, -reach_m}, (Vec2){reach_m, reach_m});
    townscape_build(settings, reach_m, &scene->stage);

    add_offices(scene, settings, world);
    if (has_streets) {
        RoadsDef *roads = streets_lay(settings, &scene->arena);
        if (settings_has_part(settings, PART_COMMUTE)) {
            world->commute = commuting_build(settings, world->offices.items, roads, &scene->stage);
        }
        roads_finish_graph(roads);
        roads_finish(roads);
        world->roads = roads;
    }
    if (settings_has_part(settings, PART_LIFT_STUDY)) {
        world->study = lift_study_build(settings, &scene->arena, &scene->stage);
    }
    if (settings_has_part(settings, PART_SHOWROOM)) {
        world->showroom = exhibition_build(&scene->arena, &scene->stage);
    }
    if (settings_has_part(settings, PART_OUTBREAK)) {
        world->outbreak = plague_build(settings, &scene->arena, &scene->stage);
    }
    scene->end_tick = world->outbreak ? TICKS_PER_DAY / 24 / 6 : TICKS_PER_DAY;
}

static bool draw(Scene *scene, const Settings *settings, WorldDef *world, Error *error) {
    world->crowd = place_build(settings, &scene->arena, &scene->stage, error);
    scene->ends_when_spent = world->crowd && place_empties(world->crowd);
    scene->end_tick = scene->ends_when_spent ? SPENT_WITHIN_TICKS : ticks_from_seconds(MILLING_S);
    return world->crowd != NULL;
}

static void survey(const Town *town, Stage *stage) {
    stage->survey =
        (StageSurvey){.is_known = true,
                      .origin = {town->origin_x, town->origin_y},
                      .altitude = (double)town->origin_z,
                      .offset = {town->offset_x, town->offset_y},
                      .projection = town->projection ? arena_format(&stage->arena, "%s", town->projection) : NULL};
}

/* The scenario may have a seed and a start of its own, which go into the settings. */
static bool import(Scene *scene, const Recipe *given, Settings *settings, WorldDef *world, Error *error) {
    Files files = {.arena = &scene->arena, .sealed = given->has_files};
    for (uint32_t i = 0; i < given->file_count; i++) {
        files_keep(&files, given->files[i].name, given->files[i].content);
    }
    Scenario *scenario = ARENA_NEW(&scene->arena, Scenario, 1);
    if (!sumo_load(settings, &files, scenario, error)) {
        return false;
    }
    if (!town_fits_a_stage(&scenario->town, BUILDING_LIMIT)) {
        return FAIL(
            error, ERROR_BAD_REQUEST,
            "%s: the curves that join its lanes reach beyond the limit of 61 km by 61 km, or as much area; look "
            "for a connection between lanes that lie far apart",
            given->name);
    }
    settings->seed = scenario->seed;
    settings->start = scenario->begin;
    if (!clearings_make(settings, &scenario->town, error)) {
        return false;
    }
    town_begin_stage(&scenario->town, &scene->stage);
    if (!given->is_unseen) {
        town_add_scenery(&scenario->town, (uint64_t)settings->seed, &scene->stage);
    }
    clearings_lay_out(settings, &scenario->town, &scene->stage);
    add_offices(scene, settings, world);
    survey(&scenario->town, &scene->stage);
    world->roads = scenario->town.roads;

    const Demand *demand = &world->roads->demand;
    Tick last_departure = demand->departures.count ? demand->departures.items[demand->departures.count - 1].at : 0;
    scene->ends_when_spent = scenario->end == TICK_LIMIT;
    scene->end_tick = scene->ends_when_spent ? last_departure + SPENT_WITHIN_TICKS : scenario->end - scenario->begin;
    scene->town = &scenario->town;
    scene->omissions = scenario->omissions;
    scene->recipe.files = files.kept.items;
    scene->recipe.file_count = files.kept.count;
    return true;
}

/* A scenario's clock mostly counts from its own beginning, which a viewer would take for midnight. */
static void set_sun(const Settings *settings, Stage *stage) {
    bool stands = settings_has_part(settings, PART_SUMO) || settings_is_given(settings, &settings->sun);
    stage->sun_stands = settings_is_given(settings, &settings->light) ? settings->light == LIGHTING_FIXED : stands;
    stage->sun_s = ticks_to_seconds(settings->sun);
}

static bool build(Scene *scene, const Recipe *given, Settings *settings, Error *error) {
    WorldDef *world = ARENA_NEW(&scene->arena, WorldDef, 1);
    if (settings_has_part(settings, PART_PLACE)) {
        if (!draw(scene, settings, world, error)) {
            return false;
        }
    } else if (settings_has_part(settings, PART_HIGHWAY)) {
        world->highway = circuit_build(settings, &scene->arena, &scene->stage);
        scene->end_tick = ticks_from_seconds(MILLING_S);
    } else if (!settings_has_part(settings, PART_SUMO)) {
        generate(scene, settings, world);
    } else if (!import(scene, given, settings, world, error)) {
        return false;
    }
    set_sun(settings, &scene->stage);
    world->seed = (uint64_t)settings->seed;
    world->start = settings->start;
    scene->recipe.seed = settings->seed;
    scene->world = world;
    scene->title = settings->title;
    scene->start_clock_s = ticks_to_seconds(settings->start);
    scene->open_tick = MAX(settings->open_at - settings->start, 0);
    scene->speed = settings->speed;
    return incidents_schedule(settings, world, error);
}

Scene *scene_load(const Recipe *recipe, Error *error) {
    Scene *scene = NEW(Scene, 1);
    Settings settings;
    copy_recipe(scene, recipe);
    if (!read_settings(scene, &settings, error) || !build(scene, recipe, &settings, error)) {
        scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void scene_destroy(Scene *scene) {
    if (scene) {
        stage_free(&scene->stage);
        arena_free(&scene->arena);
        free(scene);
    }
}
