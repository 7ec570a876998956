gnomon_tests(scene
    SOURCES animation_test.cpp change_feed_test.cpp framing_test.cpp geometry_test.cpp staging_test.cpp tree_test.cpp
    USES gnomon_scene)
