// tinygltf's implementation, compiled with the definitions in CMakeLists.txt.
#include <fstream> // It uses this even under TINYGLTF_NO_FS.

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
