#include "proto/stage.h"

#include "proto/vocabulary.h"

#define OUTDOOR_HEIGHT_M 256.0F

static void add_names(Stage *stage, Names *list, const char *const *names, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        LIST_ADD(&stage->arena, *list, names[i]);
    }
}

static void add_region(Stage *stage, StageRegion region) {
    CHECK(stage->regions.count < STAGE_REGION_LIMIT);
    region.id = stage->regions.count;
    LIST_ADD(&stage->arena, stage->regions, region);
}

static uint32_t squares_between(float min_m, float max_m) {
    return (uint32_t)(maths_floor(max_m / REGION_SIZE_M) - maths_floor(min_m / REGION_SIZE_M) + 1);
}

bool stage_can_cover(Vec2 min, Vec2 max, uint32_t interiors) {
    return (uint64_t)squares_between(min.x, max.x) * squares_between(min.z, max.z) + interiors <= STAGE_REGION_LIMIT;
}

static void add_squares(Stage *stage, Vec2 min, Vec2 max) {
    int32_t first_column = maths_floor(min.x / REGION_SIZE_M);
    int32_t first_row = maths_floor(min.z / REGION_SIZE_M);
    stage->columns = squares_between(min.x, max.x);
    stage->rows = squares_between(min.z, max.z);
    for (uint32_t row = 0; row < stage->rows; row++) {
        for (uint32_t column = 0; column < stage->columns; column++) {
            float x = ((float)first_column + (float)column) * REGION_SIZE_M;
            float z = ((float)first_row + (float)row) * REGION_SIZE_M;
            add_region(stage, (StageRegion){.min = {x, 0, z},
                                            .max = {x + REGION_SIZE_M, OUTDOOR_HEIGHT_M, z + REGION_SIZE_M}});
        }
    }
}

void stage_init(Stage *stage, Vec2 min, Vec2 max) {
    *stage = (Stage){0};
    for (uint32_t model = 0; model < MODEL_COUNT; model++) {
        const ModelInfo *info = &model_infos[model];
        LIST_ADD(&stage->arena, stage->models, (StageModel){info->name, kind_names[info->kind], info->size});
    }
    add_names(stage, &stage->fields, field_names, FIELD_COUNT);
    add_names(stage, &stage->poses, pose_names, POSE_COUNT);
    add_names(stage, &stage->states, state_names, STATE_COUNT);
    add_names(stage, &stage->flags, flag_names, FLAG_COUNT);
    add_names(stage, &stage->roles, role_names, ROLE_COUNT);
    add_squares(stage, min, max);
}

void stage_free(Stage *stage) {
    arena_free(&stage->arena);
    *stage = (Stage){0};
}

uint32_t stage_add_interior(Stage *stage, Vec3 min, Vec3 max, uint32_t floors) {
    float floor_height = (max.y - min.y) / (float)floors;
    add_region(stage,
               (StageRegion){.min = min, .max = max, .interior = true, .floors = floors, .floor_height = floor_height});
    return stage->regions.count - stage->columns * stage->rows;
}

uint32_t names_find(const Names *names, const char *name) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return i;
        }
    }
    return NONE;
}
