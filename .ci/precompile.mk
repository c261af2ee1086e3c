# PRECOMPILE=1 has gcc read GLib and the schemas once, which saves a third of a build from nothing.
# It is not the default, as any change to a schema then rebuilds every file. It hides a missing
# #include too, which clang-tidy still finds.

COMMON := $(BUILD)/precompiled/common.h
COMMON_FOR_CASES := $(BUILD)/precompiled/cases.h

$(COMMON) $(COMMON_FOR_CASES): $(SCHEMA_SOURCES)
	@mkdir -p $(@D)
	@printf '#include <%s>\n' glib.h $(SCHEMAS:.proto=.pb-c.h) >$@

$(COMMON_FOR_CASES).gch: COMPILE += $(TEST_CASE_FLAGS)
$(BUILD)/precompiled/%.h.gch: $(BUILD)/precompiled/%.h
	@$(COMPILE) $< -o $@

OTHER_OBJECTS := $(filter-out $(TEST_CASE_OBJECTS),$(call objects_of,$(ALL_SOURCES)))
$(OTHER_OBJECTS): $(COMMON).gch
$(OTHER_OBJECTS): private COMPILE += -Winvalid-pch -include $(COMMON)
$(TEST_CASE_OBJECTS): $(COMMON_FOR_CASES).gch
$(TEST_CASE_OBJECTS): private COMPILE += -Winvalid-pch -include $(COMMON_FOR_CASES)
