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

/** Generates houses of 4 to 8 rooms on one floor. Each room and piece of furniture is a named object of the mesh. */
public final class HouseGenerator {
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
    private final FloorPlan floorPlan;

    private HouseGenerator(long seed) {
        random = new RandomStream(seed, RandomStream.Purpose.SCENE, 0);
        floorPlan = FloorPlan.sample(random);
    }

    public static Mesh build(long seed) {
        var house = new HouseGenerator(seed);
        List<List<Furniture>> furniture = house.chooseFurniture();
        for (int room = 0; room < furniture.size(); room++) {
            house.build(house.floorPlan.rooms().get(room), furniture.get(room));
        }
        return house.mesh.build();
    }

    /** A random one of the colours, made a little lighter or darker. */
    static int vary(RandomGenerator random, List<Integer> colors) {
        int color = colors.get(random.nextInt(colors.size()));
        double light = random.nextDouble(0.88, 1.06);
        int varied = 0;
        for (int shift = 16; shift >= 0; shift -= 8) {
            varied = varied << 8 | Math.min(255, (int) (light * (color >> shift & 0xff)));
        }
        return varied;
    }

    /** The furniture of each room, from the largest, which is the living room, to the smallest, which is a bathroom. */
    private List<List<Furniture>> chooseFurniture() {
        List<List<Furniture>> furniture = new ArrayList<>(List.of(LIVING_ROOM, BEDROOM, KITCHEN, BATHROOM));
        List<List<Furniture>> optional = new ArrayList<>(List.of(BEDROOM, BEDROOM, STUDY, HALL, BATHROOM));
        while (furniture.size() < floorPlan.rooms().size()) {
            furniture.add(random.nextInt(1, furniture.size()), optional.remove(random.nextInt(optional.size())));
        }
        return furniture;
    }

    private void build(Box room, List<Furniture> furniture) {
        int first = mesh.vertices();
        mesh.use(Material.plain(vary(random, FLOORS))).rectangle(room, 0, true);
        mesh.use(Material.plain(0xdedcd6)).rectangle(room, CEILING, false);
        mesh.use(Material.plain(vary(random, WALLS)));
        Box inside = room.grown(-FloorPlan.HALF_WALL);
        wall(new Box(room.minX(), 0, room.minZ(), room.maxX(), CEILING, inside.minZ()));
        wall(new Box(room.minX(), 0, inside.maxZ(), room.maxX(), CEILING, room.maxZ()));
        wall(new Box(room.minX(), 0, inside.minZ(), inside.minX(), CEILING, inside.maxZ()));
        wall(new Box(inside.maxX(), 0, inside.minZ(), room.maxX(), CEILING, inside.maxZ()));
        mesh.name("room", first);
        List<Box> doors =
                floorPlan.doors().stream().filter(room::overlapsFromAbove).toList();
        var furnisher = new Furnisher(mesh, random, room, doors);
        furniture.forEach(furnisher::place);
    }

    /** Adds a wall, with an opening below the lintel at each of its doors. */
    private void wall(Box wall) {
        boolean alongX = wall.width() > wall.depth();
        double from = alongX ? wall.minX() : wall.minZ();
        List<Box> doors = floorPlan.doors().stream()
                .filter(wall::overlapsFromAbove)
                .sorted(Comparator.comparingDouble(alongX ? Box::minX : Box::minZ))
                .toList();
        for (Box door : doors) {
            double start = alongX ? door.minX() : door.minZ();
            double end = alongX ? door.maxX() : door.maxZ();
            wallSection(wall, alongX, from, start, 0);
            wallSection(wall, alongX, start, end, LINTEL);
            from = end;
        }
        wallSection(wall, alongX, from, alongX ? wall.maxX() : wall.maxZ(), 0);
    }

    private void wallSection(Box wall, boolean alongX, double from, double to, double bottom) {
        mesh.box(
                alongX
                        ? new Box(from, bottom, wall.minZ(), to, CEILING, wall.maxZ())
                        : new Box(wall.minX(), bottom, from, wall.maxX(), CEILING, to));
    }
}
