/* The versions that users and their files depend on. */
#pragma once

#define DIORAMA_VERSION "0.1.0"

enum {
    PROTOCOL_VERSION = 1,
    RECORDING_FORMAT = 1,
    RELAY_FORMAT = 1,
    SCENE_FORMAT = 1,
    ENGINE_VERSION = 2, /* goes up when a scene, seed and commands give another result on purpose */
};
