package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.DisableFlag;
import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.MjSize;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.robot.Collisions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** MuJoCo's rules for which geoms are tested for contact, as in its {@code engine_collision_driver.c}. */
final class CollisionFilter implements Collisions {
    private final MjModel model;
    private final boolean enabled;
    private final List<Pair> pairs;
    private final Set<List<Integer>> pairedGeoms = new HashSet<>();
    private final Set<Integer> excludedBodies = new HashSet<>();

    CollisionFilter(MjModel model) {
        this.model = model;
        enabled = !model.isDisabled(DisableFlag.CONTACT) && !model.isDisabled(DisableFlag.CONSTRAINT);
        pairs = IntStream.range(0, enabled ? model.count(MjSize.NPAIR) : 0)
                .mapToObj(pair -> new Pair(
                        model.integer(ModelArray.PAIR_GEOM1, pair),
                        model.integer(ModelArray.PAIR_GEOM2, pair),
                        model.integer(ModelArray.PAIR_DIM, pair) > 1))
                .toList();
        for (Pair pair : pairs) pairedGeoms.add(sorted(pair.first(), pair.second()));
        for (int i = 0; i < model.count(MjSize.NEXCLUDE); i++) {
            excludedBodies.add(model.integer(ModelArray.EXCLUDE_SIGNATURE, i));
        }
    }

    /** Whether a joint lies between the body and the world. */
    static boolean moves(MjModel model, int body) {
        return model.integer(ModelArray.BODY_DOFNUM, model.integer(ModelArray.BODY_WELDID, body)) > 0;
    }

    @Override
    public List<Pair> pairs() {
        return pairs;
    }

    @Override
    public boolean collide(int first, int second) {
        return enabled
                && bodiesCollide(body(first), body(second))
                && masksMatch(first, ModelArray.GEOM_CONTYPE, ModelArray.GEOM_CONAFFINITY, second)
                && !pairedGeoms.contains(sorted(first, second));
    }

    @Override
    public boolean canTouch(int body) {
        return enabled && geoms().filter(geom -> body(geom) == body).anyMatch(this::geomCanTouch);
    }

    @Override
    public int priority(int geom) {
        return model.integer(ModelArray.GEOM_PRIORITY, geom);
    }

    @Override
    public boolean hasFriction(int geom) {
        return model.integer(ModelArray.GEOM_CONDIM, geom) > 1;
    }

    private boolean geomCanTouch(int geom) {
        return pairs.stream().anyMatch(pair -> pair.first() == geom || pair.second() == geom)
                || geoms().anyMatch(other -> collide(geom, other))
                || IntStream.range(0, model.count(MjSize.NFLEX))
                        .anyMatch(flex -> masksMatch(geom, ModelArray.FLEX_CONTYPE, ModelArray.FLEX_CONAFFINITY, flex));
    }

    private boolean masksMatch(int geom, ModelArray types, ModelArray affinities, int other) {
        return (model.integer(ModelArray.GEOM_CONTYPE, geom) & model.integer(affinities, other)) != 0
                || (model.integer(ModelArray.GEOM_CONAFFINITY, geom) & model.integer(types, other)) != 0;
    }

    private boolean bodiesCollide(int first, int second) {
        if (weld(first) == weld(second) || (!moves(model, first) && !moves(model, second))) return false;
        boolean filtered =
                !model.isDisabled(DisableFlag.FILTER_PARENT) && (isChild(first, second) || isChild(second, first));
        // MuJoCo identifies an <exclude> by its two bodies, packed into one int.
        return !filtered && !excludedBodies.contains((Math.min(first, second) << 16) + Math.max(first, second));
    }

    /** As in MuJoCo, bodies that are welded together count as one, and the world does not count as a parent. */
    private boolean isChild(int child, int parent) {
        return weld(parent) != 0 && weld(model.integer(ModelArray.BODY_PARENTID, weld(child))) == weld(parent);
    }

    private int weld(int body) {
        return model.integer(ModelArray.BODY_WELDID, body);
    }

    private int body(int geom) {
        return model.integer(ModelArray.GEOM_BODYID, geom);
    }

    private IntStream geoms() {
        return IntStream.range(0, model.count(MjSize.NGEOM));
    }

    private static List<Integer> sorted(int first, int second) {
        return List.of(Math.min(first, second), Math.max(first, second));
    }
}
