gnomon_module(scene
    SOURCES
        axes.cpp change_feed.cpp change_record.cpp deform.cpp facing.cpp keyframes.cpp mesh.cpp playback.cpp
        primitives.cpp scene_animation.cpp scene_parts.cpp scene_state.cpp scene_tree.cpp tree.cpp valid.cpp
    USES gnomon_core)
