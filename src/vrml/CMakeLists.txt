pkg_check_modules(OUTLINES REQUIRED IMPORTED_TARGET GLOBAL glu stb)
find_path(GNOMON_FONT_DIR DejaVuSerif.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu TTF truetype
    DOC "The folder of the DejaVu fonts, for VRML's Text nodes")

gnomon_module(vrml
    SOURCES
        bindables.cpp census.cpp crease.cpp dialect.cpp document.cpp face_set.cpp field.cpp font.cpp lexer.cpp
        library.cpp lights.cpp load_vrml.cpp materials.cpp meshes.cpp node.cpp node_maker.cpp node_types.cpp
        number_list.cpp parser.cpp pictures.cpp placement.cpp polygons.cpp primitives.cpp shapes.cpp surfaces.cpp
        tessellator.cpp timeline.cpp track.cpp typesetter.cpp vrml1.cpp vrml1_shapes.cpp world.cpp
    USES gnomon_assets gnomon_scene
    PRIVATE PkgConfig::OUTLINES TBB::tbb)

if(NOT GNOMON_FONT_DIR)
    message(WARNING "The DejaVu fonts were not found. VRML Text needs them in /usr/share/fonts/truetype/dejavu.")
    set(GNOMON_FONT_DIR /usr/share/fonts/truetype/dejavu)
endif()
target_compile_definitions(gnomon_vrml PRIVATE GNOMON_FONT_DIR="${GNOMON_FONT_DIR}")
