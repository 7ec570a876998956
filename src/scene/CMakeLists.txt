gnomon_module(scene
    SOURCES
        axes.cpp change_feed.cpp change_record.cpp deform.cpp enclosure.cpp facing.cpp framing.cpp keyframes.cpp
        mesh.cpp metering.cpp outline.cpp playback.cpp primitives.cpp ray_grid.cpp saved_pose.cpp
        scene_animation.cpp scene_parts.cpp scene_state.cpp scene_tree.cpp staging.cpp survey.cpp tree.cpp valid.cpp
    USES gnomon_core)
