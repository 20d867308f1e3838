/* Closing lanes, setting signals and removing vehicles. Each command finds all that it names before it changes
 * anything. */
#include <inttypes.h>

#include "server/sim/road/control.h"
#include "server/sim/road/traffic.h"

static bool find_lanes(Directory *directory, const Command *command, Slice *lanes, Error *error) {
    const LaneGraph *graph = directory->traffic->graph;
    uint32_t index;
    if (!command->lane == !command->edge) {
        return FAIL(error, ERROR_BAD_REQUEST, "give either lane or edge");
    }
    if (command->edge) {
        bool found = directory_find(directory, NOUN_EDGE, command->edge, &index, error);
        *lanes = found ? graph->edges.items[index].lanes : (Slice){0};
        return found;
    }
    if (!directory_find(directory, NOUN_LANE, command->lane, &index, error)) {
        return false;
    }
    *lanes = (Slice){index, 1};
    const Lane *lane = &graph->lanes.items[index];
    return !lane_is_link(lane) ||
           FAIL(error, ERROR_BAD_REQUEST, "'%.80s' is inside a junction; close the lane that it leads to, '%.80s'",
                lane->name, graph->lanes.items[lane->link.to].name);
}

static bool close_lanes(Traffic *traffic, Directory *directory, const Command *command, Error *error) {
    Slice lanes;
    if (!find_lanes(directory, command, &lanes, error)) {
        return false;
    }
    bool changed = false;
    for (uint32_t lane = lanes.first; lane < lanes.first + lanes.count; lane++) {
        changed |= traffic->lane_closed[lane] != command->closed;
        traffic->lane_closed[lane] = command->closed;
    }
    if (changed) {
        gridlock_review_plans(traffic);
    }
    return true;
}

static bool find_signal(Directory *directory, const Command *command, uint32_t *signal, Error *error) {
    if (!directory_find(directory, NOUN_SIGNAL, command->signal, signal, error)) {
        return false;
    }
    uint32_t count = directory->traffic->graph->signals.items[*signal].phases.count;
    return command->phase < count ||
           FAIL(error, ERROR_BAD_REQUEST, "the phases of '%.80s' are from 0 to %u", command->signal, count - 1);
}

static bool set_signal(Traffic *traffic, Directory *directory, const Command *command, Error *error) {
    uint32_t signal;
    if (!find_signal(directory, command, &signal, error)) {
        return false;
    }
    signals_set_phase(&traffic->programs, signal, command->phase, traffic_now(traffic), command->ticks);
    calm_heed_signal(traffic, signal);
    return true;
}

/* The id of any of its units will do. */
static bool find_by_id(const Traffic *traffic, EntityId id, uint32_t *vehicle, Error *error) {
    for (*vehicle = 0; *vehicle < traffic->totals->slots; ++*vehicle) {
        const Driver *driver = &traffic->drivers[*vehicle];
        if (driver->presence >= PRESENCE_ON_ROAD && id >= driver->id && id < driver->id + driver->units) {
            return true;
        }
    }
    return FAIL(error, ERROR_NOT_FOUND, "no vehicle in the world has the id %" PRIu64, id);
}

static bool find_by_name(Directory *directory, const char *name, uint32_t *vehicle, Error *error) {
    uint32_t departure;
    if (!directory_find(directory, NOUN_VEHICLE, name, &departure, error)) {
        return false;
    }
    *vehicle = traffic_slot_of(directory->traffic, departure);
    if (*vehicle == NONE && traffic_expects(directory->traffic, departure)) {
        return FAIL(error, ERROR_BUSY, "'%.80s' is still to come; it can be removed once it is next for its lane",
                    name);
    }
    return *vehicle != NONE || FAIL(error, ERROR_NOT_FOUND, "'%.80s' has already left the world", name);
}

static bool puncture(Traffic *traffic, Directory *directory, const Command *command, Error *error) {
    const VehicleOrder *order = &command->vehicle;
    uint32_t vehicle;
    if (order->name ? !find_by_name(directory, order->name, &vehicle, error)
                    : !find_by_id(traffic, order->id, &vehicle, error)) {
        return false;
    }
    traffic->drivers[vehicle].mended_at = traffic_now(traffic) + command->ticks;
    traffic_rouse(traffic, vehicle);
    return true;
}

static bool remove_vehicle(Traffic *traffic, Directory *directory, const VehicleOrder *order, Error *error) {
    uint32_t vehicle;
    if (order->name ? !find_by_name(directory, order->name, &vehicle, error)
                    : !find_by_id(traffic, order->id, &vehicle, error)) {
        return false;
    }
    if (traffic->drivers[vehicle].presence != PRESENCE_WAITING) {
        trips_remove(traffic, vehicle);
    } else if (!departures_cancel(traffic, vehicle)) {
        return FAIL(error, ERROR_BUSY, "the vehicle that waits behind it has no free slot; try again a second later");
    }
    traffic->totals->removed++;
    return true;
}

bool traffic_accepts(Directory *directory, const Command *command, Error *error) {
    switch (command->type) {
    case COMMAND_LANE_CLOSE:
        return find_lanes(directory, command, &(Slice){0}, error);
    case COMMAND_SIGNAL_SET:
        return find_signal(directory, command, &(uint32_t){0}, error);
    case COMMAND_VEHICLE_ADD:
        return extras_accept(directory, &command->vehicle, error);
    default:
        return !command->vehicle.name != !command->vehicle.id ||
               FAIL(error, ERROR_BAD_REQUEST, "give either id or name");
    }
}

bool traffic_apply(Traffic *traffic, Directory *directory, const Command *command, Fact *result, Error *error) {
    switch (command->type) {
    case COMMAND_LANE_CLOSE:
        return close_lanes(traffic, directory, command, error);
    case COMMAND_SIGNAL_SET:
        return set_signal(traffic, directory, command, error);
    case COMMAND_VEHICLE_ADD:
        return extras_add(traffic, directory, &command->vehicle, result, error);
    case COMMAND_VEHICLE_PUNCTURE:
        return puncture(traffic, directory, command, error);
    default:
        return remove_vehicle(traffic, directory, &command->vehicle, error);
    }
}
