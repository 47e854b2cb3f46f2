package dev.canter.backends.robot;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.robot.Mechanics;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimBackend;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The state that all managers and terms of one shard share. A term sees it through a {@link RobotView}. */
final class RobotContext {
    final SimBackend backend;
    final Mechanics mechanics;
    final double dt;
    final RowStore store;
    final RobotState state;
    final InitialState initialState;
    final RowArray episodeSteps;

    /** 1 for a row whose episode a termination other than a time-out ends in this step. */
    final RowArray failed;

    /** The values of each entry of {@code env.commands}, by its name. */
    final Map<String, RowArray> commands = new LinkedHashMap<>();

    /** The actuators that an action drives through a feedback loop. */
    final BitSet feedbackActuators = new BitSet();

    /** The number of values in an action. It is 0 until the {@link ActionManager} has built its terms. */
    int actionWidth;

    private final boolean allowUnfitTerms;
    private final Map<String, String> unfitWarnings = new LinkedHashMap<>();

    RobotContext(RobotPhysics physics, SimBackend backend, RobotSettings settings) {
        this.backend = backend;
        mechanics = physics.mechanics();
        dt = settings.ctrlDt();
        allowUnfitTerms = settings.allowUnfitTerms();
        store = new RowStore(backend.rows());
        state = new RobotState(physics, backend, store, settings.contactThreshold());
        initialState = new InitialState(backend, mechanics, store, settings.keyframe());
        episodeSteps = store.zeros("steps", 1);
        failed = store.zeros("failed", 1);
    }

    /**
     * Builds the enabled entries of the section {@code env.<section>}, in order. If any is bad input, this throws the
     * problems of all, each prefixed with its entry's key.
     */
    <E extends TermEntry, T> List<T> build(
            String section, Map<String, E> entries, BiFunction<E, RobotView, T> builder) {
        var built = new ArrayList<T>();
        var problems = new Problems();
        entries.forEach((name, entry) -> {
            var robot = new RobotView(
                    this, name, section + "." + name, entry.term().getClass().getSimpleName());
            try {
                if (entry.enabled()) built.add(builder.apply(entry, robot));
            } catch (BadInputException e) {
                e.problems().forEach(problem -> problems.add("env." + robot.key() + ": " + problem));
            }
        });
        problems.throwIfAny();
        return built;
    }

    /** Only an entry's first problem is kept, because its later checks assume that the earlier ones passed. */
    void reportUnfit(String key, String problem) {
        if (!allowUnfitTerms) throw new BadInputException(problem);
        unfitWarnings.putIfAbsent(
                key, "env." + key + " does not fit the model, and is kept by env.allow_unfit_terms: " + problem);
    }

    List<String> unfitWarnings() {
        return List.copyOf(unfitWarnings.values());
    }

    RowArray actions() {
        if (actionWidth == 0) throw new IllegalStateException("an action term cannot ask for the actions");
        return store.zeros("action", actionWidth);
    }

    RowArray previousActions() {
        return store.zeros("previous_action", actions().width());
    }

    /** The factor by which curricula scale an entry, such as {@code rewards.torque}. It is 1 without a curriculum. */
    RowArray strength(String key) {
        return store.filled("strength." + key, List.of(1.0));
    }
}
