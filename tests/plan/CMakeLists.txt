gnomon_tests(plan SOURCES shadow_plan_test.cpp structures_test.cpp USES gnomon_plan)
