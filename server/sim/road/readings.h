/* Odometers side by side, for the traffic's vector kernels. */
#pragma once

#include "common/wide.h"
#include "server/sim/road/driver.h"

typedef uint32_t Readings __attribute__((vector_size(sizeof(Wide)))); /* they wrap */

static inline Readings readings_at(const Odometer *odometers) {
    return (Readings)wide_int_load(odometers);
}

/* As odometer_m. */
static inline Wide readings_m(Readings to, Readings from) {
    return wide_from_int((WideInt)(to - from)) * 0x1p-10F;
}
