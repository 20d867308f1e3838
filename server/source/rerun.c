#include "server/source/rerun.h"

#include <inttypes.h>

#include "common/log.h"
#include "common/memory.h"
#include "server/source/agenda.h"

static const RecordingHeader *header_of(const Rerun *rerun) {
    return &playback_contents(rerun->playback)->header;
}

Phrase rerun_moment(const RecordingHeader *header, Tick tick) {
    return phrase("%s (tick %" PRId64 ")", clock_format_tick(header->start_clock_s, tick).text, tick);
}

/* Hashes and commands may follow the last snapshot. */
static Tick find_end(Playback *playback) {
    Tick end = 0;
    playback_seek(playback, TICK_LIMIT);
    for (const Entry *entry; (entry = playback_next(playback))->type != ENTRY_END;) {
        end = MAX(end, entry->tick);
    }
    playback_restart(playback);
    return end;
}

static Scene *load_scene(const RecordingHeader *header, Error *error) {
    if (header->watched) {
        error_set(error, ERROR_UNSUPPORTED,
                  "a client recorded it, so it has no scene or commands to run again; record with `serve --record`");
        return NULL;
    }
    return scene_load(&(Recipe){.name = header->scene_name,
                                .text = header->scene_text,
                                .settings = header->settings,
                                .setting_count = header->setting_count,
                                .seed = header->seed,
                                .files = header->files,
                                .file_count = header->file_count,
                                .has_files = true},
                      error);
}

Rerun *rerun_open(const char *path, Error *error) {
    Playback *playback = playback_open(path, error);
    if (!playback) {
        return NULL;
    }
    const RecordingHeader *header = &playback_contents(playback)->header;
    Scene *scene = load_scene(header, error);
    if (!scene) {
        error_prefix(error, "%s: ", path);
        playback_close(playback);
        return NULL;
    }
    Rerun *rerun = NEW(Rerun, 1);
    *rerun = (Rerun){.playback = playback,
                     .scene = scene,
                     .world = world_create(scene->world),
                     .path = arena_format(&scene->arena, "%s", path),
                     .is_exact = rerun_is_possible(header),
                     .end_tick = find_end(playback),
                     .commanded_tick = -1,
                     .comparison = {.agreed_tick = -1, .first_tick = -1, .systems_tick = -1}};
    return rerun;
}

void rerun_close(Rerun *rerun) {
    if (rerun) {
        world_destroy(rerun->world);
        scene_destroy(rerun->scene);
        playback_close(rerun->playback);
        free(rerun);
    }
}

bool rerun_find_tick(const Rerun *rerun, const char *option, double clock_s, Tick *tick, Error *error) {
    double start_s = header_of(rerun)->start_clock_s;
    *tick = ticks_from_seconds(clock_s - start_s);
    return (*tick >= 0 && *tick <= rerun->end_tick) ||
           FAIL(error, ERROR_BAD_REQUEST, "%s %s is outside %s, which runs from %s to %s", option,
                clock_format_tick(clock_s, 0).text, rerun->path, clock_format_tick(start_s, 0).text,
                clock_format_tick(start_s, rerun->end_tick).text);
}

/* Checkpoints. */

static bool read_checkpoint(const Rerun *rerun, const Entry *entry, Bytes *state) {
    uint64_t hash;
    return entry_is(entry, "checkpoint") && entry_hash(entry, &hash) &&
           value_bytes(value_at(entry->message.params, 3), state) &&
           state_fits(world_state(rerun->world), *state, hash);
}

void rerun_skip_towards(Rerun *rerun, Tick tick) {
    const Landmarks *checkpoints = &playback_contents(rerun->playback)->index.checkpoints;
    CHECK(world_now(rerun->world) == 0 && rerun->commands == 0);
    for (uint32_t i = checkpoints->count; rerun->is_exact && i-- > 0;) {
        Landmark checkpoint = checkpoints->items[i];
        if (checkpoint.tick > tick) {
            continue;
        }
        playback_go_to(rerun->playback, checkpoint);
        const Entry *entry = playback_next(rerun->playback);
        Bytes state;
        if (read_checkpoint(rerun, entry, &state) && entry->tick == checkpoint.tick) {
            world_restore(rerun->world, state);
            rerun->commands = entry->commands;
            rerun->comparison.agreed_tick = entry->tick;
            return;
        }
        log_warning("%s: the checkpoint of %s is %s, so the run starts earlier", rerun->path,
                    rerun_moment(header_of(rerun), checkpoint.tick).text,
                    entry->type == ENTRY_LOSS ? "damaged" : "not of this build's state");
    }
    playback_restart(rerun->playback);
}

/* Comparing. */

static void note_difference(Rerun *rerun) {
    Comparison *comparison = &rerun->comparison;
    comparison->first_tick = comparison->first_tick < 0 ? world_now(rerun->world) : comparison->first_tick;
}

static void name_systems(Rerun *rerun, const Value *recorded) {
    Comparison *comparison = &rerun->comparison;
    const State *state = world_state(rerun->world);
    for (uint32_t system = 0; system < state->systems.count; system++) {
        int64_t hash;
        if (!value_integer(value_get(recorded, state->systems.items[system]), &hash) ||
            hash != state_system_hash(state, system)) {
            LIST_ADD(&rerun->scene->arena, comparison->systems, state->systems.items[system]);
        }
    }
    comparison->systems_tick = world_now(rerun->world);
}

static void compare(Rerun *rerun, const Entry *entry) {
    Comparison *comparison = &rerun->comparison;
    uint64_t hash;
    if (!rerun->is_exact || comparison->systems_tick >= 0 || entry->tick != world_now(rerun->world) ||
        entry->is_repeat || !entry_hash(entry, &hash)) {
        return;
    }
    if (hash != world_hash(rerun->world) ||
        (entry_is(entry, "checkpoint") && !read_checkpoint(rerun, entry, &(Bytes){0}))) {
        note_difference(rerun);
    }
    if (comparison->first_tick < 0) {
        comparison->hashes++;
        comparison->agreed_tick = entry->tick;
    } else if (entry_is(entry, "hash") && value_is_map(value_at(entry->message.params, 2))) {
        name_systems(rerun, value_at(entry->message.params, 2));
    }
}

bool rerun_audit(Rerun *rerun, Playback *aside, Landmark checkpoint, Error *error) {
    if (!rerun_to(rerun, checkpoint.tick, error)) {
        return false;
    }
    if (checkpoint.tick > rerun->end_tick) { /* damage has cut it off, so it is never reached or restored */
        return true;
    }
    Bytes state;
    playback_go_to(aside, checkpoint);
    if (read_checkpoint(rerun, playback_next(aside), &state) && !state_equals(world_state(rerun->world), state)) {
        note_difference(rerun);
    }
    return true;
}

const char *rerun_difference(const Rerun *rerun, Arena *arena) {
    const Comparison *found = &rerun->comparison;
    const RecordingHeader *header = header_of(rerun);
    const char *text = arena_format(arena, "at %s", rerun_moment(header, found->first_tick).text);
    if (found->refusal.message[0]) {
        text = arena_format(arena, "%s, where a recorded command is refused (%s)", text, found->refusal.message);
    }
    if (found->systems_tick >= 0 && found->systems.count == 0) {
        text = arena_format(arena, "%s, though no one system's hash does at tick %" PRId64, text, found->systems_tick);
    } else if (found->systems_tick == found->first_tick) {
        text = arena_format(arena, "%s, in %s", text, names_join(&found->systems, arena));
    } else if (found->systems_tick >= 0) {
        text = arena_format(arena, "%s, and by tick %" PRId64 " in %s", text, found->systems_tick,
                            names_join(&found->systems, arena));
    }
    return found->agreed_tick < 0
               ? text
               : arena_format(arena, "%s; it last agreed at %s", text, rerun_moment(header, found->agreed_tick).text);
}

/* Running. */

static void obey(Rerun *rerun, const Entry *entry) {
    const Value *params = entry->message.params;
    Error error;
    if (entry->tick != world_now(rerun->world)) {
        error_set(&error, ERROR_BAD_REQUEST, "it is stamped with tick %" PRId64 ", which is past", entry->tick);
    } else if (order_apply_logged(value_at(params, 2), value_at(params, 3), rerun->world, &error)) {
        error.message[0] = '\0';
    }
    if (error.message[0] && !rerun->is_exact) {
        log_warning("%s: command %" PRId64 " is refused: %s", rerun->path, entry->commands, error.message);
    } else if (error.message[0] && rerun->comparison.first_tick < 0) {
        note_difference(rerun);
        rerun->comparison.refusal = error;
    }
    rerun->commands++;
    rerun->commanded_tick = world_now(rerun->world);
}

static bool let_watch(Rerun *rerun, Error *error) {
    bool goes_on = !rerun->is_unwatched || !rerun->watch || rerun->watch(rerun->context);
    rerun->is_unwatched = false;
    return goes_on ||
           FAIL(error, ERROR_FAILED, "interrupted at %s", rerun_moment(header_of(rerun), world_now(rerun->world)).text);
}

static bool tick_to(Rerun *rerun, Tick tick, Error *error) {
    while (world_now(rerun->world) < tick) {
        if (!let_watch(rerun, error)) {
            return false;
        }
        world_tick(rerun->world);
        rerun->is_unwatched = true;
    }
    return true;
}

/* Those that are missing came after all that has been read, so the world is right as it stands, and no further. */
static bool has_every_command(const Rerun *rerun, const Entry *entry, Error *error) {
    int64_t missing = entry->commands - rerun->commands;
    return missing == 0 ||
           FAIL(error, ERROR_FAILED, "%s has lost %" PRId64 " command%s after %s, so it cannot be run any further",
                rerun->path, missing < 0 ? -missing : missing, missing == 1 ? "" : "s",
                rerun_moment(header_of(rerun), world_now(rerun->world)).text);
}

bool rerun_is_complete(const Rerun *rerun, Error *error) {
    CHECK(rerun->ahead && rerun->ahead->type == ENTRY_END);
    return has_every_command(rerun, rerun->ahead, error);
}

bool rerun_to(Rerun *rerun, Tick tick, Error *error) {
    for (;; rerun->ahead = NULL) {
        const Entry *entry = rerun->ahead = rerun->ahead ? rerun->ahead : playback_next(rerun->playback);
        if (entry->type == ENTRY_LOSS) {
            log_warning("%s is damaged: %s", rerun->path, loss_format(&entry->loss).text);
            continue;
        }
        bool is_beyond = entry->type == ENTRY_END || entry->tick > tick ||
                         (entry->tick == tick && (entry_is(entry, "command") || entry->commands != rerun->commands));
        Tick goal = is_beyond ? MIN(tick, rerun->end_tick) : entry->tick;
        bool stays = is_beyond && goal <= world_now(rerun->world);
        if ((!stays && !has_every_command(rerun, entry, error)) || !tick_to(rerun, goal, error)) {
            return false;
        }
        if (is_beyond) {
            return let_watch(rerun, error);
        }
        (entry_is(entry, "command") ? obey : compare)(rerun, entry);
    }
}
