# make tsan             the socket tests under ThreadSanitizer; ONLY picks by name

.PHONY: tsan

# A report ends its program with a failure, and is kept in a file too, since not every test shows a server's log.
# Mesa draws without threads of its own: it is not instrumented, so they would seem to race.
TSAN_REPORTS := $(abspath $(BUILD))/tsan/reports
tsan:
	@rm -rf $(TSAN_REPORTS) && mkdir -p $(TSAN_REPORTS)
	@TSAN_OPTIONS='log_path=$(TSAN_REPORTS)/report' LP_NUM_THREADS=0 TEST_TIMEOUT=$${TEST_TIMEOUT:-900} \
	    $(MAKE) test BUILD=$(BUILD)/tsan CFLAGS='-O2 -g -fsanitize=thread' PYTHON_TESTS= \
	    TESTS='$(patsubst $(BUILD)/%,$(BUILD)/tsan/%,$(filter $(BUILD)/tests/socket/%,$(TESTS)))'; \
	    status=$$?; ! grep -rh '' $(TSAN_REPORTS) && exit $$status
