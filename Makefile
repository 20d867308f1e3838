# make                  the server, diorama-ctl, diorama-load, the viewer, the library and the manuals, in build/
# make server           only what needs no SDL or OpenGL
# make run              serve the city and open a viewer on it; SCENE and LISTEN may be set
# make test             build and run the tests; ONLY=lift runs the programs with that in their name
# make sanitize         the tests under ASan and UBSan; sanitize-short leaves out the slowest
# make help             these, and the goals of scripts/make/*.mk
#
# Each first installs the packages that it lacks (scripts/install.sh).
# CC, CFLAGS and BUILD may be set: make BUILD=build/debug CFLAGS='-O0 -g'
# NATS=yes or NATS=no builds `diorama publish` and `edge` with or without libnats; the default is with, if it is there.

BUILD ?= build
CFLAGS ?= -O3 -g
SCENE := city
VERSION := $(shell sed -n 's/.*DIORAMA_VERSION "\(.*\)"/\1/p' common/version.h)
GOALS := $(or $(MAKECMDGOALS),all)

.PHONY: all server viewer run test sanitize sanitize-short help clean FORCE
.DELETE_ON_ERROR:

all: server viewer
server: $(BUILD)/diorama $(BUILD)/diorama-ctl $(BUILD)/diorama-load
viewer: $(BUILD)/diorama-view

# Packages. This happens while the file is read, because the lines below ask the compiler and pkg-config questions.

needs.server := server
needs.all := server viewer
needs.library := server
needs.viewer := server viewer
needs.run := server viewer
needs.test := server viewer test nats broker client
needs.sanitize := $(needs.test)
needs.sanitize-short := $(needs.test)
needs.soak := server viewer test
needs.gallery := server viewer video towns
needs.compare-lifts := server python
needs.compare-closure := server python
needs.validate := server python sumo
needs.survey := server python sumo
needs.bench := server python sumo detour nats broker
needs.bench-draw := server viewer
needs.bench-seek := server viewer test
needs.lint := server viewer test nats lint detour client
needs.determinism := server compilers
needs.determinism-short := server compilers
needs.install := server viewer
needs.install-server := server python
needs.install-viewer := server viewer
needs.install-library := server
needs.deb := server viewer deb
needs.test-install := server viewer deb client installed
needs.python-methods := server python
needs.validate-models := viewer validator
-include $(wildcard scripts/make/*.needs.mk)
NEEDS := $(foreach goal,$(patsubst soak-%,soak,$(patsubst lint-%,lint,$(GOALS))),$(needs.$(goal)))
NEEDS += $(if $(filter yes,$(NATS)),nats)
DRY_RUN := $(findstring n,$(firstword -$(MAKEFLAGS)))
ifneq ($(if $(DRY_RUN),,$(shell scripts/install.sh $(NEEDS) || echo failed)),)
$(error packages are missing)
endif

# Flags

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifneq ($(filter clean,$(GOALS)),)
.NOTPARALLEL:
else ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

# These decide the simulation's bits (docs/architecture.md), so they come after CFLAGS.
STANDARD := -std=c17 -D_POSIX_C_SOURCE=200809L -ffp-contract=off -fno-math-errno -fno-trapping-math
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wdouble-promotion -Wshadow -Wvla -Wundef \
    -Wformat=2 -Wcast-qual -Wwrite-strings -Wstrict-prototypes -Wmissing-prototypes -Wimplicit-fallthrough \
    -Wframe-larger-than=65536
ifneq ($(findstring clang,$(shell $(CC) --version 2>/dev/null)),)
WARNINGS += -Wconditional-uninitialized -Wcomma -Wassign-enum
else
WARNINGS += -Wlogical-op -Wduplicated-cond -Wduplicated-branches
endif

# A source that ends in _wide.c is compiled as it is, and again for each of these (common/simd.h). Never with FMA.
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
VECTORS := $(if $(filter x86_64%,$(TARGET)),sse2 avx2,$(if $(filter aarch64% arm64%,$(TARGET)),neon))
vector_flags.sse2 := -DWIDE_SSE2
vector_flags.avx2 := -DWIDE_AVX2 -mavx2
vector_flags.neon := -DWIDE_NEON

MSGPACK := $(shell pkg-config --exists msgpack-c 2>/dev/null && echo msgpack-c || echo msgpack)
NATS := $(or $(NATS),$(shell pkg-config --exists libnats 2>/dev/null && echo yes || echo no))
ifeq ($(filter yes no,$(NATS)),)
$(error NATS must be yes or no)
endif
UNUSED_BUS := server/relay/bus_$(if $(filter yes,$(NATS)),none,nats).c
SERVER_PACKAGES := $(MSGPACK) libuv libzstd libxxhash yaml-0.1 jansson expat zlib openssl $(if $(filter yes,$(NATS)),libnats)
VIEWER_PACKAGES := sdl2 epoxy cglm stb assimp
includes = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $1 2>/dev/null))
libraries = $(shell pkg-config --libs $1 2>/dev/null)
SERVER_INCLUDES := -I. $(call includes,$(SERVER_PACKAGES))
VIEWER_INCLUDES := $(call includes,$(VIEWER_PACKAGES))
SERVER_LIBRARIES := $(call libraries,$(SERVER_PACKAGES)) -lm -pthread
VIEWER_LIBRARIES := $(call libraries,$(VIEWER_PACKAGES)) -lmeshoptimizer
INCLUDES = $(SERVER_INCLUDES) $(if $(filter client/draw/% client/view/% tests/%,$<),$(VIEWER_INCLUDES)) \
    $(if $(filter client/library/example.c,$<),-Iclient/library)
# What goes into libdiorama is compiled once, for it and for the programs.
SHAREABLE = $(if $(filter common/% proto/% client/link/% client/library/%,$<),-fPIC -fvisibility=hidden)
COMPILE = $(CC) $(CPPFLAGS) $(CFLAGS) $(SHAREABLE) $(STANDARD) $(WARNINGS) $(INCLUDES) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed

# Building

FILES := $(sort $(shell find common proto server client tests scripts -path client/python/build -prune -o \
    -type f ! -name '.*' ! -name '*.pyc' -print))
SOURCES := $(filter %.c,$(FILES))
plain_objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %/main.c $(UNUSED_BUS),$(filter $(addsuffix /%,$1),$(SOURCES))))
objects = $(foreach object,$(call plain_objects,$1),$(object) $(if $(filter %_wide.o,$(object)),$(VECTORS:%=$(object:.o=).%.o)))
archives = $(patsubst %,$(BUILD)/lib/%.a,$1)

# What no file's time shows is kept in a file that is rewritten when it differs: the flags, and which files there are.
record.flags := $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
record.files := $(filter-out %.h %.py %_test.c client/python/% scripts/% $(UNUSED_BUS),$(FILES))
$(BUILD)/flags $(BUILD)/files: $(BUILD)/%: FORCE
	@mkdir -p $(@D)
	@now='$(subst ','\'',$(record.$*))'; [ "$$now" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$now" >$@

$(BUILD)/obj/%.o: %.c Makefile $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  cc $<"
	@$(COMPILE)

define vector_rule
$(BUILD)/obj/%.$1.o: %.c Makefile $(BUILD)/flags
	@mkdir -p $$(@D)
	@echo "  cc $$< for $1"
	@$$(COMPILE) $(vector_flags.$1)
endef
$(foreach kind,$(VECTORS),$(eval $(call vector_rule,$(kind))))

$(BUILD)/embedded/builtin_scenes.c: $(sort $(wildcard server/scene/builtin/*.yaml))
$(BUILD)/embedded/report_files.c: server/report/style.css
$(BUILD)/embedded/shader_files.c: $(sort $(wildcard client/draw/shaders/*.glsl))
$(BUILD)/embedded/%.c: scripts/embed.sh $(BUILD)/files
	@mkdir -p $(@D)
	@scripts/embed.sh $* $(filter-out $< $(BUILD)/files,$^) >$@
$(BUILD)/embedded/builtin_models.c: scripts/embed.sh $(wildcard scripts/models/*.py)
	@mkdir -p $(@D)
	@echo "  models"
	@rm -rf $(BUILD)/models && python3 -B -m scripts.models $(BUILD)/models
	@scripts/embed.sh builtin_models $(BUILD)/models/*.glb >$@
$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c $(BUILD)/flags
	@$(COMPILE)

$(BUILD)/lib/shared.a: $(call objects,common proto)
$(BUILD)/lib/server.a: $(call objects,server) $(BUILD)/embedded/builtin_scenes.o $(BUILD)/embedded/report_files.o
$(BUILD)/lib/link.a: $(call objects,client/link client/ctl client/load)
$(BUILD)/lib/viewer.a: $(call objects,client/draw client/view) $(BUILD)/embedded/shader_files.o \
    $(BUILD)/embedded/builtin_models.o
$(BUILD)/lib/support.a: $(call objects,tests/support)
$(BUILD)/lib/%.a: $(BUILD)/files
	@mkdir -p $(@D)
	@rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

LEAK_HOOKS := $(if $(findstring address,$(filter -fsanitize=%,$(CFLAGS))),$(call objects,tests/sanitize))

$(BUILD)/diorama: $(BUILD)/obj/server/cli/main.o $(call archives,server shared)
	@$(LINK) $(SERVER_LIBRARIES)
$(BUILD)/diorama-ctl $(BUILD)/diorama-load: $(BUILD)/diorama-%: $(BUILD)/obj/client/%/main.o $(call archives,link shared)
	@$(LINK) $(SERVER_LIBRARIES)
$(BUILD)/diorama-view: $(BUILD)/obj/client/view/main.o $(LEAK_HOOKS) $(call archives,viewer link shared)
	@$(LINK) $(VIEWER_LIBRARIES) $(SERVER_LIBRARIES)

run: all
	@exec scripts/run.sh '$(BUILD)' '$(SCENE)' '$(LISTEN)'

help:
	@awk 'FNR == 1 { listing = 1 } !/^# / { listing = 0 } listing { print substr($$0, 3) }' Makefile $(TOPICS)

clean:
	rm -rf $(BUILD)

# Testing. The socket tests take longest, so they start first.

TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/socket/*_test.c) $(wildcard tests/unit/*_test.c))
TESTS := $(filter-out $(if $(filter no,$(NATS)),%/edge_test %/edge_bus_test),$(TESTS))
PYTHON_TESTS := $(patsubst %.py,$(BUILD)/%,$(wildcard tests/python/*_test.py))
CHOSEN_TESTS := $(foreach test,$(TESTS) $(PYTHON_TESTS),$(if $(findstring $(or $(ONLY),_test),$(notdir $(test))),$(test)))
SLOWEST := commute controls draw_culling load office_incidents outputs stream study sweep timeline video window
CHOSEN_TESTS := $(filter-out $(if $(DIORAMA_SHORT),$(foreach name,$(SLOWEST),%/$(name)_test)),$(CHOSEN_TESTS))

COUNT_ALLOCATIONS := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
$(TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/obj/tests/support/allocations.o $(LEAK_HOOKS) \
    $(call archives,support server viewer link shared)
	@mkdir -p $(@D)
	@$(LINK) $(COUNT_ALLOCATIONS) -lcmocka $(VIEWER_LIBRARIES) $(SERVER_LIBRARIES)

# What NATS=no makes, so that one build tests both.
$(BUILD)/diorama-without-nats: $(BUILD)/obj/server/cli/main.o $(BUILD)/obj/server/relay/bus_none.o \
    $(call archives,server shared)
	@$(LINK) $(filter-out -lnats,$(SERVER_LIBRARIES))
$(BUILD)/tests/socket/edge_test: | $(BUILD)/diorama-without-nats

# Tests run from the project's root, and find the programs in $DIORAMA_BUILD.
test: all $(CHOSEN_TESTS)
	@DIORAMA_BUILD=$(BUILD) exec scripts/test.sh $(filter-out all,$^)

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer
sanitize sanitize-short:
	@UBSAN_OPTIONS=print_stacktrace=1 TEST_TIMEOUT=$${TEST_TIMEOUT:-600} $(if $(findstring short,$@),DIORAMA_SHORT=1) \
	    $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)'

# The other goals, a topic to a file. Each opens with its lines for `make help`.

TOPICS := $(filter-out %.needs.mk,$(sort $(wildcard scripts/make/*.mk)))
include $(TOPICS)

-include $(wildcard $(foreach step,obj tidy,$(patsubst %.c,$(BUILD)/$(step)/%.d,$(SOURCES))))
-include $(wildcard $(patsubst %.c,$(BUILD)/obj/%.*.d,$(filter %_wide.c,$(SOURCES))))
