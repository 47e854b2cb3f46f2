package dev.canter.backends.nav.house;

import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.common.RandomStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;

/** Builds houses of 4 to 8 rooms on one floor. Each piece of furniture is a named thing of the mesh. */
public final class Houses {
    /** What ObjectNav looks for, in the order of the ids that Habitat's HM3D episodes give them. */
    public static final List<String> CATEGORIES = List.of("chair", "bed", "plant", "toilet", "tv_monitor", "sofa");

    private static final double CEILING = 2.6;
    private static final double LINTEL = 2.1;
    private static final List<Integer> WALLS = List.of(0xcfc8b8, 0xc2c8c6, 0xcdbfb4, 0xbfc4b2, 0xc4c0c8);
    private static final List<Integer> FLOORS = List.of(0xa08a6c, 0x8c8578, 0x94806a, 0x9a9a94);

    private static final List<Furniture> LIVING_ROOM =
            List.of(Furniture.SOFA, Furniture.TV_MONITOR, Furniture.PLANT, Furniture.SHELF, Furniture.CHAIR);
    private static final List<Furniture> BEDROOM = List.of(Furniture.BED, Furniture.WARDROBE, Furniture.SHELF);
    private static final List<Furniture> KITCHEN =
            List.of(Furniture.COUNTER, Furniture.TABLE, Furniture.CHAIR, Furniture.SINK, Furniture.CHAIR);
    private static final List<Furniture> BATHROOM = List.of(Furniture.TOILET, Furniture.SINK);
    private static final List<Furniture> STUDY =
            List.of(Furniture.DESK, Furniture.CHAIR, Furniture.SHELF, Furniture.TV_MONITOR);
    private static final List<Furniture> HALL = List.of(Furniture.PLANT, Furniture.WARDROBE);

    private final MeshBuilder mesh = new MeshBuilder();
    private final RandomGenerator random;
    private final Layout layout;

    private Houses(long seed) {
        random = new RandomStream(seed, RandomStream.Purpose.SCENE, 0);
        layout = Layout.draw(random);
    }

    public static Mesh build(long seed) {
        var house = new Houses(seed);
        List<List<Furniture>> uses = house.drawUses();
        for (int room = 0; room < uses.size(); room++) {
            house.build(house.layout.rooms().get(room), uses.get(room));
        }
        return house.mesh.build();
    }

    /** One of the colours, a little lighter or darker. */
    static int vary(RandomGenerator random, List<Integer> colors) {
        int color = colors.get(random.nextInt(colors.size()));
        double light = random.nextDouble(0.88, 1.06);
        int varied = 0;
        for (int shift = 16; shift >= 0; shift -= 8) {
            varied = varied << 8 | Math.min(255, (int) (light * (color >> shift & 0xff)));
        }
        return varied;
    }

    /** The largest room is for living, and the smallest is a bathroom. */
    private List<List<Furniture>> drawUses() {
        List<List<Furniture>> uses = new ArrayList<>(List.of(LIVING_ROOM, BEDROOM, KITCHEN, BATHROOM));
        List<List<Furniture>> further = new ArrayList<>(List.of(BEDROOM, BEDROOM, STUDY, HALL, BATHROOM));
        while (uses.size() < layout.rooms().size()) {
            uses.add(random.nextInt(1, uses.size()), further.remove(random.nextInt(further.size())));
        }
        return uses;
    }

    private void build(Box room, List<Furniture> furniture) {
        int first = mesh.vertices();
        mesh.use(Material.plain(vary(random, FLOORS))).sheet(room, 0, true);
        mesh.use(Material.plain(0xdedcd6)).sheet(room, CEILING, false);
        mesh.use(Material.plain(vary(random, WALLS)));
        Box inside = room.grown(-Layout.HALF_WALL);
        wall(new Box(room.minX(), 0, room.minZ(), room.maxX(), CEILING, inside.minZ()));
        wall(new Box(room.minX(), 0, inside.maxZ(), room.maxX(), CEILING, room.maxZ()));
        wall(new Box(room.minX(), 0, inside.minZ(), inside.minX(), CEILING, inside.maxZ()));
        wall(new Box(inside.maxX(), 0, inside.minZ(), room.maxX(), CEILING, inside.maxZ()));
        mesh.name("room", first);
        List<Box> doors = layout.doors().stream().filter(room::overlapsInPlan).toList();
        var furnisher = new Furnisher(mesh, random, room, doors);
        furniture.forEach(furnisher::place);
    }

    /** Leaves the doors open, under their lintels. */
    private void wall(Box wall) {
        boolean alongX = Layout.width(wall) > Layout.depth(wall);
        double from = alongX ? wall.minX() : wall.minZ();
        List<Box> doors = layout.doors().stream()
                .filter(wall::overlapsInPlan)
                .sorted(Comparator.comparingDouble(alongX ? Box::minX : Box::minZ))
                .toList();
        for (Box door : doors) {
            double start = alongX ? door.minX() : door.minZ();
            double end = alongX ? door.maxX() : door.maxZ();
            stretch(wall, alongX, from, start, 0);
            stretch(wall, alongX, start, end, LINTEL);
            from = end;
        }
        stretch(wall, alongX, from, alongX ? wall.maxX() : wall.maxZ(), 0);
    }

    private void stretch(Box wall, boolean alongX, double from, double to, double bottom) {
        mesh.box(
                alongX
                        ? new Box(from, bottom, wall.minZ(), to, CEILING, wall.maxZ())
                        : new Box(wall.minX(), bottom, from, wall.maxX(), CEILING, to));
    }
}
