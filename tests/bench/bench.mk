# make bench-deps     install the peers (Debian)
# make bench          time collide beside them; ONLY='pair concave' runs the rows whose names contain a word

.PHONY: bench bench-deps

# Debian's Shapely is for the system's Python.
PYTHON ?= /usr/bin/python3

BENCH := $(BUILD)/bench
BENCH_OBJECTS := $(call objects,$(wildcard tests/bench/*.c) tests/support/rng.c) $(BENCH)/peers.o
AFTER_BENCH_DEPS := $(filter bench-deps,$(MAKECMDGOALS))

bench-deps: deps
	@sh .make/deps.sh --apt g++ libbox2d-dev libchipmunk-dev libgeos-dev geos-bin libcgal-dev jq

$(BENCH_OBJECTS) $(call objects,tests/bench/rivals/plain_loop.c): | $(AFTER_BENCH_DEPS)

# CGAL is all headers, so it gets the optimisation that its own release builds use.
$(BENCH)/peers.o: tests/bench/peers.cpp tests/bench/peers.h lib/collide.h
	$(call say,compile,$<)
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Itests -Ilib -Wall -Wextra -O3 -DNDEBUG -c $< -o $@

$(BENCH)/bench: $(BENCH_OBJECTS) $(BUILD)/libcollide.a
	$(call say,link,$@)
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ -lbox2d -lchipmunk -lgeos_c $(CJSON_LIBS) -lm -o $@

$(BENCH)/plain_loop: $(call objects,tests/bench/rivals/plain_loop.c)
	$(call link,$(CJSON_LIBS))

bench: $(BENCH)/bench $(BENCH)/plain_loop $(BUILD)/collide
	@mkdir -p $(BENCH)/work
	@cd $(BENCH)/work && COLLIDE='$(abspath $(BUILD)/collide)' PLAIN_LOOP=../plain_loop PYTHON='$(PYTHON)' \
		JQ_SCRIPT='$(CURDIR)/tests/bench/rivals/rects.jq' SHAPELY_SCRIPT='$(CURDIR)/tests/bench/rivals/rects.py' \
		../bench $(ONLY)
	@rm -r $(BENCH)/work
