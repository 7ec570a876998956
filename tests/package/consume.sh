#!/usr/bin/env bash
# usage: consume.sh install|deb|fetch SOURCE BUILD
# Gets Gnomon by one route into a temporary folder, then builds and tests the consumer project against it.
set -euo pipefail
route=$1 source=$2 build=$3

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$source/tests/package/consumer" "$source/tests/data/box_on_floor.gltf" "$work"
mv "$work/box_on_floor.gltf" "$work/consumer"
cd "$work"
unset GNOMON_UPDATE_REFERENCES

case $route in
install)
    cmake --install "$build" --prefix "$work/prefix"
    options=(-DCMAKE_PREFIX_PATH="$work/prefix")
    tests=2
    ;;
deb)
    cpack --config "$build/CPackConfig.cmake" -B "$work/packages"
    depends=$(dpkg-deb --field packages/gnomon_*.deb Depends)
    for package in libegl1 libegl-mesa0 libgl1-mesa-dri libglm-dev libtbb12; do
        grep -qw -e "$package" <<<"$depends" || { echo "the package does not depend on $package: $depends" && exit 1; }
    done
    dpkg-deb --extract packages/gnomon_*.deb root
    options=(-DCMAKE_PREFIX_PATH="$work/root/usr")
    tests=2
    ;;
fetch)
    # A repository of the sources as they are now, whether or not they are committed.
    git init --quiet --initial-branch main repository
    cp -r "$source"/{CMakeLists.txt,cmake,include,shaders,src} repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Sources
    export CCACHE_BASEDIR=$work
    # Headless rendering must not need the window's or the command line's packages.
    options=(-DGNOMON_URL="file://$work/repository" -DCMAKE_UNITY_BUILD=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
        -DCMAKE_DISABLE_FIND_PACKAGE_{glfw3,CLI11,GTest}"=ON" --no-warn-unused-cli)
    tests=1
    ;;
esac

cmake -S consumer -B build -G Ninja "${options[@]}"
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --output-on-failure | tee results
grep -q "0 tests failed out of $tests" results
if ldd build/consumer | grep -e glfw -e imgui; then exit 1; fi
