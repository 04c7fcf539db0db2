# make bench-deps     install the peers (Debian)
# make bench          time collide beside them; ONLY='pair concave' runs the rows whose names contain a word
#                     BASE=COMMIT builds that commit from the git history, and times it too
#                     PEERS=DIR adds Box2D 3, tg, Clipper2 and cute_c2, from DIR/include and DIR/lib

.PHONY: bench bench-deps

# Debian's Shapely is for the system's Python.
PYTHON ?= /usr/bin/python3

BENCH := $(BUILD)/bench
PEER_ARCHIVES := $(if $(PEERS),$(wildcard $(PEERS)/lib/libbox2d.a $(PEERS)/lib/libtg.a $(PEERS)/lib/libClipper2.a))
PEER_NAMES := cgal $(subst Clipper,clipper,$(PEER_ARCHIVES:$(PEERS)/lib/lib%.a=%)) $(if $(PEERS),$(if $(wildcard $(PEERS)/include/cute_c2.h),cute_c2))
BENCH_OBJECTS := $(call objects,$(wildcard tests/bench/*.c) tests/support/rng.c) $(PEER_NAMES:%=$(BENCH)/%.o)
AFTER_BENCH_DEPS := $(filter bench-deps,$(MAKECMDGOALS))

bench-deps: deps
	@sh .make/deps.sh --apt g++ libchipmunk-dev libgeos-dev geos-bin libcgal-dev jq

$(BENCH_OBJECTS) $(call objects,tests/bench/rivals/plain_loop.c): | $(AFTER_BENCH_DEPS)

# Much of a peer is in its headers, so it gets the optimisation that its own release builds use.
$(BENCH)/%.o: tests/bench/%.cpp tests/bench/peers.h lib/collide.h
	$(call say,compile,$<)
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Itests -Ilib $(PEERS:%=-isystem %/include) -Wall -Wextra -O3 -DNDEBUG -c $< -o $@

# Named by its hash, as a branch or a tag may move.
BASE_HASH := $(if $(BASE),$(or $(shell git rev-parse -q --verify --short '$(BASE)^{commit}'),$(error BASE=$(BASE) is no commit)))
BASE_TREE := $(BENCH)/base-$(BASE_HASH)
BENCH_PROGRAM := $(BENCH)/bench$(BASE_HASH:%=-%)

# It is called with today's structs.
ifneq ($(BASE),)
ifeq ($(shell git show $(BASE_HASH):lib/collide.h | grep 'COLLIDE_VERSION "$(MAJOR)\.'),)
$(error BASE=$(BASE) has another soname)
endif
endif

$(BASE_TREE)/base.a:
	$(call say,build,$(BASE))
	@mkdir -p $(@D)
	git archive $(BASE_HASH) | tar -x -C $(@D)
	$(MAKE) -s -C $(@D) BUILD=build CFLAGS='$(CFLAGS)' build/collide build/libcollide.a
	nm -g --defined-only $(@D)/build/libcollide.a | awk 'NF == 3 { print $$3, "base_" $$3 }' >$(@D)/names
	$(OBJCOPY) --redefine-syms=$(@D)/names $(@D)/build/libcollide.a $@

# The base is linked whole, as weak references alone take nothing from an archive.
$(BENCH_PROGRAM): $(BENCH_OBJECTS) $(BUILD)/libcollide.a $(if $(BASE),$(BASE_TREE)/base.a) FORCE
	$(call say,link,$@)
	$(CXX) $(CFLAGS) $(LDFLAGS) -Wl,--whole-archive $(filter-out FORCE,$^) -Wl,--no-whole-archive $(PEER_ARCHIVES) -lchipmunk -lgeos_c $(CJSON_LIBS) -lm -o $@

$(BENCH)/plain_loop: $(call objects,tests/bench/rivals/plain_loop.c)
	$(call link,$(CJSON_LIBS))

bench: $(BENCH_PROGRAM) $(BENCH)/plain_loop $(BUILD)/collide
	@mkdir -p $(BENCH)/work
	@cd $(BENCH)/work && COLLIDE='$(abspath $(BUILD)/collide)' PLAIN_LOOP=../plain_loop PYTHON='$(PYTHON)' \
		JQ_SCRIPT='$(CURDIR)/tests/bench/rivals/rects.jq' SHAPELY_SCRIPT='$(CURDIR)/tests/bench/rivals/rects.py' \
		BASE_COLLIDE='$(abspath $(BASE_TREE))/build/collide' $(abspath $<) $(ONLY)
	@rm -r $(BENCH)/work
