find_package(meshoptimizer REQUIRED)

gnomon_module(plan
    SOURCES backdrop_maps.cpp box_tree.cpp camera_draws.cpp cascade_controller.cpp cascade_splits.cpp cell_mask.cpp
            cube_cache.cpp depth_jobs.cpp draw_list.cpp environment_map.cpp eye.cpp lamp_shadow.cpp lamp_survey.cpp
            light_planner.cpp light_records.cpp light_table.cpp material_table.cpp mesh_detail.cpp mesh_table.cpp
            receivers.cpp redraw_schedule.cpp scene_tables.cpp screen_regions.cpp shadow_budget.cpp slice.cpp
            slice_placement.cpp staged_scene.cpp sun_shadow.cpp tile_allocator.cpp
    USES gnomon_scene
    PRIVATE TBB::tbb meshoptimizer::meshoptimizer)
target_include_directories(gnomon_plan PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shaders>)
