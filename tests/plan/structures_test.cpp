// The planner's data structures, each against the slow and obvious way.
#include "plan/slice.hpp"
#include "support/random_edits.hpp"

#include <bit>

namespace gnomon::test {
namespace {

Bounds randomBox(Dice& dice, double spread) {
    const glm::dvec3 corner = dice.vector(-spread, spread);
    return {corner, corner + dice.vector(0.0, 2.0)};
}

bool admits(const Volume& volume, const glm::dvec3& point) {
    return std::ranges::all_of(volume.planes,
                               [&](const glm::dvec4& plane) { return glm::dot(plane, glm::dvec4(point, 1.0)) >= 0.0; });
}

bool somePlaneExcludes(const Volume& volume, const Bounds& box) {
    return std::ranges::any_of(volume.planes, [&](const glm::dvec4& plane) {
        for (int i = 0; i < 8; ++i)
            if (glm::dot(plane, glm::dvec4(box.corner(i), 1.0)) >= 0.0) return false;
        return true;
    });
}

std::vector<std::uint32_t> sortedQuery(const BoxTree& tree, const Volume& volume) {
    std::vector<std::uint32_t> items;
    tree.query(volume, items);
    std::ranges::sort(items);
    return items;
}

TEST(BoxTree, FindsWhatBruteForceFindsAfterFewEditsOrMany) {
    Dice dice(1);
    BoxTree tree;
    std::map<std::uint32_t, Bounds> boxes;
    for (int round = 0; round < 200; ++round) {
        for (int left = dice.below(10) == 0 ? 400 : dice.below(5); left > 0; --left) {
            const auto item = std::uint32_t(dice.below(round < 20 ? 3 : 300));
            if (dice.below(3) == 0) {
                tree.erase(item);
                boxes.erase(item);
            } else {
                tree.set(item, boxes[item] = randomBox(dice, 10.0));
            }
        }
        tree.commit();
        Volume volume;
        for (glm::dvec4& plane : volume.planes)
            if (dice.below(3) != 0) plane = {dice.vector(-1.0, 1.0), dice.between(0.0, 8.0)};
        std::vector<std::uint32_t> expected;
        Bounds all = tree.bounds();
        for (const auto& [item, box] : boxes) {
            if (!somePlaneExcludes(volume, box)) expected.push_back(item);
            all.add(box);
        }
        ASSERT_EQ(sortedQuery(tree, volume), expected) << "in round " << round;
        ASSERT_TRUE(all == tree.bounds());
    }
}

TEST(BoxTree, StaysShallowWhenBoxesArriveOneByOneInARow) {
    BoxTree tree;
    for (std::uint32_t i = 0; i < 4096; ++i) {
        tree.set(i, {{2.0 * i, 0.0, 0.0}, {2.0 * i + 1.0, 1.0, 1.0}});
        tree.commit();
    }
    for (const double x : {0.5, 4000.5, 8190.5}) {
        std::vector<std::uint32_t> items;
        EXPECT_LT(tree.query(Volume::around({{x, 0.5, 0.5}, {x, 0.5, 0.5}}), items), 150);
        EXPECT_EQ(items, std::vector{std::uint32_t(x / 2.0)});
    }
}

bool hasCell(const CellMask& mask, glm::ivec2 cell) {
    return (mask & CellMask({cell, cell + 1})).any();
}

CellMask randomMask(Dice& dice) {
    CellMask mask;
    for (int left = dice.below(6); left > 0; --left) {
        const glm::ivec2 corner(dice.below(CellMask::kSide), dice.below(CellMask::kSide));
        mask.add({corner, glm::min(corner + glm::ivec2(dice.below(14), dice.below(14)), CellMask::kSide)});
    }
    return mask;
}

TEST(CellMask, ScrollsCellByCellAndSetsWhatComesFromOutside) {
    Dice dice(2);
    for (int round = 0; round < 40; ++round) {
        const CellMask mask = randomMask(dice);
        const glm::ivec2 by = glm::ivec2(dice.below(71), dice.below(71)) - 35;
        const CellMask scrolled = mask.scrolled(by);
        for (int i = 0; i < CellMask::kWhole.area(); ++i) {
            const glm::ivec2 cell(i % CellMask::kSide, i / CellMask::kSide);
            const bool outside = glm::clamp(cell + by, 0, CellMask::kSide - 1) != cell + by;
            ASSERT_EQ(hasCell(scrolled, cell), outside || hasCell(mask, cell + by));
        }
    }
}

TEST(CellMask, IsCoveredByDisjointRectangles) {
    Dice dice(3);
    for (int round = 0; round < 200; ++round) {
        const CellMask mask = randomMask(dice);
        CellMask covered;
        int area = 0;
        for (const Rect& rect : mask.cover(1 + dice.below(50))) {
            covered.add(rect);
            area += rect.area();
        }
        ASSERT_FALSE((mask & ~covered).any());
        ASSERT_EQ(covered.count(), area);
    }
}

TEST(CellMask, SplitsACoverOnlyWhereThatSavesEnough) {
    const CellMask corners = CellMask({{0, 0}, {2, 2}}) | CellMask({{30, 30}, {32, 32}});
    EXPECT_EQ(corners.cover(1024 - 8).size(), 2U);
    EXPECT_EQ(corners.cover(1024 - 7), std::vector{CellMask::kWhole});
    EXPECT_EQ(corners.firstRows(3), CellMask({{0, 0}, {2, 2}}) | CellMask({{30, 30}, {32, 31}}));
}

TEST(TileAllocator, NeverOverlapsTilesAndMergesWhatIsGivenBack) {
    Dice dice(4);
    TileAllocator allocator(32, 3);
    std::vector<TileLease> leases(40);
    for (int round = 0; round < 500; ++round) {
        leases[std::size_t(dice.below(leases.size()))] = allocator.allocate(1 << dice.below(6));
        std::array<CellMask, 3> layers;
        int area = 0;
        for (const TileLease& tile : leases) {
            if (!tile) continue;
            ASSERT_EQ(tile.origin % tile.size, glm::ivec2(0));
            layers.at(std::size_t(tile.layer.index)).add({tile.origin, tile.origin + tile.size});
            area += tile.size * tile.size;
        }
        ASSERT_EQ(layers[0].count() + layers[1].count() + layers[2].count(), area);
        ASSERT_EQ(allocator.used(), area);
    }
    leases.clear();
    for (int layer = 0; layer < 3; ++layer) EXPECT_TRUE(leases.emplace_back(allocator.allocate(32)));
    EXPECT_FALSE(allocator.allocate(1));
}

TEST(TileAllocator, FillsEveryTexelWithDecreasingSizesAndOpensLayersOnlyAsNeeded) {
    Dice dice(5);
    TileAllocator allocator(64, 4);
    EXPECT_FALSE(allocator.allocate(128));
    std::vector<TileLease> leases;
    for (int size = 64; allocator.used() < allocator.capacity(); size = std::max(size >> dice.below(2), 4)) {
        ASSERT_TRUE(leases.emplace_back(allocator.allocate(size)));
        ASSERT_EQ(allocator.layers(), (allocator.used() + 4095) / 4096);
    }
}

TEST(SliceGrid, AFittedGridHoldsItsExtentOnWholeTexelsAndWastesLittle) {
    Dice dice(6);
    for (int round = 0; round < 500; ++round) {
        const glm::dvec2 corner(dice.vector(-1e4, 1e4));
        const Extent extent{corner, corner + glm::dvec2(dice.vector(0.1, 1.0)) * std::exp2(dice.between(-8.0, 8.0))};
        const double density = std::exp2(dice.between(4.0, 12.0)) / extent.side();
        const int most = 256 << dice.below(4);
        const SliceGrid grid = SliceGrid::fitted(extent, density, most, 8.0);
        ASSERT_TRUE(grid.holds(extent, 8.0));
        ASSERT_EQ(grid.corner, glm::round(grid.corner));
        ASSERT_TRUE(std::has_single_bit(unsigned(grid.size)) && grid.size >= kSmallestSlice && grid.size <= most);
        ASSERT_LE(grid.density, density);
        ASSERT_GT(grid.density, 0.7 * std::min(density, most / extent.side()));
    }
}

// The matrix that draws a caster, the volume that culls it and the cells that it stales must all agree.
TEST(Slice, APointIsDrawnIntoTheCellThatCullsAndStalesIt) {
    Dice dice(7);
    TileAllocator allocator(256, 1);
    for (int round = 0; round < 400; ++round) {
        Slice slice{.space = {.fromWorld = glm::mat3_cast(dice.transform().rotation),
                              .origin = dice.vector(-9.0, 9.0),
                              .perspective = round % 2 == 0,
                              .depthScale = 0.01,
                              .depthOffset = 0.5},
                    .grid = {100.0, glm::round(glm::dvec2(dice.vector(-200.0, 0.0))), 256},
                    .tile = allocator.allocate(256)};
        const glm::ivec2 cell(dice.below(CellMask::kSide), dice.below(CellMask::kSide));
        const glm::dvec2 texel = (glm::dvec2(cell) + glm::dvec2(dice.vector(0.2, 0.8))) * 8.0;
        const double w = dice.between(0.5, 20.0);
        const glm::dvec2 plane = (texel + slice.grid.corner) / 100.0 * (slice.space.perspective ? w : 1.0);
        const glm::dvec3 relative = glm::dvec3(plane, w) * slice.space.fromWorld;
        const glm::dvec3 point = slice.space.origin + relative;

        const double depth = slice.space.perspective ? 0.01 / w : 0.5 - 0.01 * w;
        for (const bool clipControl : {false, true}) {
            const glm::dvec4 clip = slice.clipFromRelative(clipControl) * glm::dvec4(relative, 1.0);
            ASSERT_TRUE(near(glm::dvec3(clip) / clip.w, {texel / 128.0 - 1.0, clipControl ? depth : 2 * depth - 1}));
        }
        ASSERT_TRUE(admits(slice.volume({cell, cell + 1}, 21.0), point));
        ASSERT_FALSE(admits(slice.volume({cell + glm::ivec2(1, 0), cell + 2}, 21.0), point));
        ASSERT_FALSE(admits(slice.volume({cell, cell + 1}, 0.9 * w), point));
        slice.disturb({{point, point}, 1.0f}, 1);
        ASSERT_EQ(slice.stale, CellMask({cell, cell + 1}));
    }
}

TEST(Slice, ABoxAroundTheLampStalesAllOfItAndOneBehindNone) {
    TileAllocator allocator(64, 1);
    Slice slice{.space = {.perspective = true}, .grid = {32.0, glm::dvec2(-32.0), 64}, .tile = allocator.allocate(64)};
    slice.disturb({{{-1.0, -1.0, -3.0}, {1.0, 1.0, -1.0}}, 1.0f}, 1);
    EXPECT_FALSE(slice.stale.any());
    slice.disturb({{glm::dvec3(-0.1), glm::dvec3(0.1)}, 1.0f}, 1);
    EXPECT_EQ(slice.stale, ~CellMask{});
}

TEST(MeshDetail, LevelsGetCoarserAndStayNearTheSurface) {
    const Mesh sphere = sphereMesh(2.0f, 48);
    const MeshDetail detail = simplify(*sphere);
    ASSERT_GE(detail.outline.size(), 4U);
    for (const auto* levels : {&detail.outline, &detail.surface}) {
        std::uint32_t finer = std::uint32_t(sphere->indices.size()) + 1;
        for (const DetailLevel& level : *levels) {
            EXPECT_LT(level.count, std::exchange(finer, level.count));
            float deepest = 0.0f;
            for (std::uint32_t i = level.first; i < level.first + level.count; i += 3) {
                glm::vec3 middle(0.0f);
                for (const std::uint32_t corner : {i, i + 1, i + 2})
                    middle += sphere->positions.at(detail.indices.at(corner)) / 3.0f;
                deepest = std::max(deepest, 2.0f - glm::length(middle));
            }
            // The mesh's own facets are up to 0.01 below the sphere.
            EXPECT_LE(deepest, 0.01f + 1.5f * level.error) << level.count / 3 << " triangles";
        }
    }
}

TEST(MeshDetail, AFlatGridIsExactWhenCoarseButNotOnceItIsBent) {
    constexpr std::uint32_t kSide = 16;
    MeshData grid;
    for (std::uint32_t y = 0; y <= kSide; ++y) {
        for (std::uint32_t x = 0; x <= kSide; ++x) {
            const auto i = std::uint32_t(grid.positions.size());
            grid.positions.emplace_back(x, y, 0);
            if (x < kSide && y < kSide)
                grid.indices.insert(grid.indices.end(), {i, i + 1, i + kSide + 2, i, i + kSide + 2, i + kSide + 1});
        }
    }
    const DetailLevel coarsest = simplify(*makeMesh(grid)).outline.back();
    ASSERT_LT(coarsest.count, 3U * 32);
    EXPECT_LT(coarsest.error, 0.01f);
    EXPECT_GT(coarsest.bentError, 0.5f) << "so few triangles have edges over 4 long";
}

TEST(MeshDetail, OnlyAWatertightMeshThatFacesOutwardIsClosed) {
    for (const Mesh& solid : {boxMesh(), sphereMesh(), cylinderMesh()}) {
        EXPECT_TRUE(simplify(*solid).closed);
        MeshData data(static_cast<const MeshData&>(*solid));
        std::ranges::reverse(data.indices);
        EXPECT_FALSE(simplify(*makeMesh(data)).closed);
        data.indices = solid->indices;
        const auto hole = data.indices.begin() + std::ptrdiff_t(data.indices.size() / 6 * 3);
        data.indices.erase(hole, hole + 3);
        EXPECT_FALSE(simplify(*makeMesh(data)).closed);
    }
    EXPECT_FALSE(simplify(*planeMesh()).closed);
}

/// By node and place, what the visible instances of some tables would draw and cast.
using Drawn = std::map<std::uint32_t, std::tuple<Bounds, Mesh, Material, Casting, bool>>;

Drawn drawnBy(const SceneTables& tables) {
    Drawn drawn;
    for (const std::uint32_t index : sortedQuery(tables.tree(), {})) {
        const Instance& instance = tables[index];
        drawn[instance.node] = {instance.bounds, tables.meshes[instance.mesh].source,
                                tables.materials[instance.material].material, tables.casting(instance),
                                instance.mirrored};
    }
    return drawn;
}

TEST(SceneTables, PatchedTablesEqualFreshOnesAndReportEveryCasterThatChanged) {
    Scene scene;
    RandomEditor editor(scene, 8);
    ChangeFeed feed;
    SceneTables patched;
    patched.apply(scene, feed.read(scene));
    for (int round = 0; round < 400; ++round) {
        const Drawn before = drawnBy(patched);
        SCOPED_TRACE(editor.edit() + ", then " + editor.edit());
        patched.apply(scene, feed.read(scene));
        patched.tick();
        SceneTables fresh;
        fresh.apply(scene, ChangeFeed().read(scene));
        const Drawn after = drawnBy(patched);
        ASSERT_TRUE(after == drawnBy(fresh));
        ASSERT_EQ(patched.instanceCount(), fresh.instanceCount());
        ASSERT_EQ(patched.lights.count(), fresh.lights.count());

        std::size_t shown = 0;
        scene.traverse(
            [&](NodeId node) { shown += scene.effectiveFlags(node).visible ? scene.shapes(node).size() : 0; });
        ASSERT_EQ(after.size(), shown);

        const std::vector<Disturbance> disturbances = patched.takeDisturbances();
        for (const auto& [one, other] : {std::tie(before, after), std::tie(after, before)}) {
            for (const auto& [node, facts] : one) {
                const auto& box = std::get<Bounds>(facts);
                const bool stayed = other.contains(node) && std::get<Bounds>(other.at(node)) == box &&
                                    std::get<Casting>(other.at(node)) == std::get<Casting>(facts);
                if (stayed || std::get<Casting>(facts) == Casting::never) continue;
                ASSERT_TRUE(std::ranges::find(disturbances, box, &Disturbance::box) != disturbances.end());
            }
        }
    }
}

TEST(SceneTables, AShapeIsAMoverFromItsFirstMoveUntilItHasRestedUnlessHinted) {
    for (const Mobility hint : {Mobility::observed, Mobility::fixed, Mobility::moving}) {
        Scene scene;
        const NodeId node = scene.add(Shape{boxMesh()});
        scene.setFlags(node, {.mobility = hint});
        ChangeFeed feed;
        SceneTables tables;
        tables.apply(scene, feed.read(scene));
        EXPECT_EQ(tables[0].moving, hint == Mobility::moving);
        scene.setTransform(node, at(1.0, 0.0, 0.0));
        tables.apply(scene, feed.read(scene));
        tables.tick();
        EXPECT_EQ(tables[0].moving, hint != Mobility::fixed);
        for (int frame = 0; frame < 100; ++frame) tables.tick();
        EXPECT_EQ(tables[0].moving, hint == Mobility::moving);
    }
}

} // namespace
} // namespace gnomon::test
