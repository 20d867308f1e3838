/* What whoever runs a server sees of it: the metrics and the log. */
#include <regex.h>
#include <signal.h>
#include <stdlib.h>

#include "common/phrase.h"
#include "server/net/scrapes.h"
#include "tests/support/caller.h"
#include "tests/support/scraper.h"
#include "tests/support/test.h"

static void assert_every_line_matches(const char *text, const char *pattern) {
    assert_string_not_equal(text, "");
    regex_t expression;
    assert_int_equal(regcomp(&expression, pattern, REG_EXTENDED | REG_NOSUB), 0);
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        char line[512];
        snprintf(line, sizeof line, "%.*s", (int)(end - text), text);
        if (regexec(&expression, line, 0, NULL, 0) != 0) {
            fail_msg("this line is malformed: %s", line);
        }
    }
    assert_string_equal(text, "");
    regfree(&expression);
}

TEST(the_metrics_count_what_happened) {
    Program server = program_serve("diorama serve city --paused --speed 3 --metrics 127.0.0.1:0");
    Scraper scraper = scraper_of(&server);
    Caller caller = caller_open(&server);
    Caller junk = caller_open(&server);
    caller_write(&junk, (Bytes){"?", 1});
    caller_expect_hang_up(&junk);
    caller_ask(&caller, "subscribe");
    caller_ask(&caller, "step ticks=40");
    caller_ask(&caller, "step ticks=2");
    caller_refusal(&caller, "inspect id=999999");
    int64_t running = integer_at(value_get(caller_ask(&caller, "status"), "traffic"), "running");
    scraper_scrape(&scraper, NULL);
    const struct {
        const char *sample;
        int64_t value;
    } samples[] = {{"diorama_tick", 42},
                   {"diorama_speed", 3},
                   {"diorama_paused", 1},
                   {"diorama_subscribers", 1},
                   {"diorama_connections_total", 2},
                   {"diorama_clients{role=\"operator\"}", 1},
                   {"diorama_requests_total{method=\"step\"}", 2},
                   {"diorama_refusals_total{code=\"not_found\"}", 1},
                   {"diorama_dismissals_total{reason=\"junk\"}", 1},
                   {"diorama_figure{name=\"traffic.running\"}", running}};
    for (uint32_t i = 0; i < COUNT_OF(samples); i++) {
        assert_near(scraper_value(&scraper, samples[i].sample), samples[i].value, 0);
    }
    assert_true(scraper_value(&scraper, "diorama_sent_bytes_total") > (double)caller.notified_bytes);
    assert_between(scraper_value(&scraper, "process_open_fds"), 6, 40);
    const char *body = strstr(scraper.response, "\r\n\r\n") + 4;
    assert_contains(scraper.response, phrase("Content-Length: %zu\r\n", strlen(body)).text);
    assert_every_line_matches(body, "^(# HELP [a-z_]+ .+|# TYPE [a-z_]+ (gauge|counter)|"
                                    "[a-z_]+(\\{([a-z]+=\"[a-z0-9_.]+\",?)+})? -?[0-9][-+0-9.e]*)$");
    caller_close(&junk);
    caller_close(&caller);
    program_stop(&server);
}

TEST(the_metrics_need_a_token_if_watching_does) {
    Folder folder = folder_create();
    folder_write(&folder, "token", "secret-of-the-operators");
    Program server = program_serve("diorama serve plaza --paused --metrics unix:%s/socket --token-file %s/token",
                                   folder.path, folder.path);
    Scraper scraper = scraper_of(&server);
    assert_contains(scraper_send(&scraper, "GET /metrics HTTP/1.1\r\n\r\n"), "401 Unauthorized");
    assert_null(strstr(scraper.response, "diorama_"));
    assert_contains(scraper_send(&scraper, "GET /metrics HTTP/1.1\r\nAuthorization: Bearer secret\r\n\r\n"), "401");
    scraper_scrape(&scraper, "secret-of-the-operators");
    assert_near(scraper_value(&scraper, "diorama_wrong_tokens_total"), 1, 0);
    program_stop(&server);
    folder_remove(&folder);
}

TEST(other_requests_are_refused_and_idle_connections_block_no_scrape) {
    Program server = program_serve("diorama serve plaza --paused --metrics 127.0.0.1:0");
    Scraper scraper = scraper_of(&server);
    Caller idle[SCRAPE_LIMIT + 2];
    for (uint32_t i = 0; i < COUNT_OF(idle); i++) {
        idle[i] = caller_open_with(scraper.address, NULL);
    }
    assert_contains(scraper_send(&scraper, "GET / HTTP/1.1\r\n\r\n"), "404 Not Found");
    assert_contains(scraper_send(&scraper, "POST /metrics HTTP/1.1\r\n\r\n"), "405 Method Not Allowed");
    assert_contains(scraper_send(&scraper, "hello\n"), "400 Bad Request");
    assert_contains(scraper_send(&scraper, "HEAD /metrics HTTP/1.1\r\n\r\n"), "200 OK");
    assert_null(strstr(scraper.response, "diorama_"));
    assert_contains(scraper_send(&scraper, "GET /metrics?a=b HTTP/1.0\n\n"), "diorama_tick 0");
    program_stop(&server);
    for (uint32_t i = 0; i < COUNT_OF(idle); i++) {
        caller_close(&idle[i]);
    }
}

/* Of a server that is sent the same junk many times. It is good until the next call. */
static const char *log_of(const char *options) {
    Program server = program_serve("diorama serve plaza --paused %s", options);
    for (uint32_t i = 0; i < 5; i++) {
        Caller junk = caller_open(&server);
        caller_write(&junk, (Bytes){"?", 1});
        caller_expect_hang_up(&junk);
        caller_close(&junk);
    }
    static Outcome outcome;
    program_finish(&server, SIGTERM, &outcome);
    return outcome.errors;
}

TEST(the_log_has_times_and_levels_and_does_not_repeat_itself) {
    const char *log = log_of("");
    assert_every_line_matches(log, "^[0-9]{4}-[0-9-]{5}T[0-9:]{8}Z (info|warning): ");
    assert_contains(log, "info: shutting down on SIGTERM");
    assert_contains(log, "warning: dismissed a client at 127.0.0.1: the bytes are not msgpack-RPC");
    assert_null(strstr(strstr(log, "dismissed") + 1, "dismissed"));
    assert_contains(log_of("--log-level debug"), "debug: client 5 has come from 127.0.0.1");
    set_variable("DIORAMA_LOG", "error");
    assert_string_equal(log_of(""), "");
    log = log_of("--log-level warning");
    set_variable("DIORAMA_LOG", NULL);
    assert_contains(log, "dismissed");
    assert_null(strstr(log, "info"));
    Outcome outcome;
    assert_int_equal(program_run(&outcome, "diorama serve --listen 127.0.0.1:0 --log-level loud"), EXIT_BAD_INPUT);
    assert_contains(outcome.errors, "error, warning, info or debug");
}

TEST(why_a_server_cannot_start_is_logged_as_an_error_in_a_file_and_in_the_journal) {
    Outcome outcome;
    assert_int_equal(program_run(&outcome, "diorama serve nowhere --listen 127.0.0.1:0"), EXIT_BAD_INPUT);
    assert_every_line_matches(outcome.errors, "^[0-9T:-]{19}Z error: no built-in scene");
    Folder folder = folder_create();
    folder_write(&folder, "unit.sh",
                 "JOURNAL_STREAM=$(stat -Lc %d:%i /dev/stderr) exec \"${DIORAMA_BUILD:-build}/diorama\" \"$@\"\n");
    assert_int_equal(program_run(&outcome, "sh %s/unit.sh serve nowhere --listen 127.0.0.1:0", folder.path),
                     EXIT_BAD_INPUT);
    assert_every_line_matches(outcome.errors, "^<3>no built-in scene");
    folder_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_metrics_count_what_happened),
        cmocka_unit_test(the_metrics_need_a_token_if_watching_does),
        cmocka_unit_test(other_requests_are_refused_and_idle_connections_block_no_scrape),
        cmocka_unit_test(the_log_has_times_and_levels_and_does_not_repeat_itself),
        cmocka_unit_test(why_a_server_cannot_start_is_logged_as_an_error_in_a_file_and_in_the_journal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
