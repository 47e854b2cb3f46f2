package dev.canter.backends.robot;

import dev.canter.common.BadInputException;
import dev.canter.env.robot.Mechanics;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimBackend;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the parts of a task share. Each term sees it through a {@link Robot} of its own. */
final class RobotContext {
    final SimBackend backend;
    final Mechanics mechanics;
    final double dt;
    final RowStore store;
    final RobotState senses;
    final Start start;
    final RowArray steps;
    final RowArray failed;
    final Map<String, RowArray> commands = new LinkedHashMap<>();
    /** The actuators that an action drives through a feedback loop. */
    final BitSet looped = new BitSet();

    private final boolean allowUnfitTerms;
    private final Map<String, String> problemsByEntry = new LinkedHashMap<>();
    private int actionWidth;

    RobotContext(Physics physics, SimBackend backend, RobotSettings settings) {
        this.backend = backend;
        mechanics = physics.mechanics();
        dt = settings.ctrlDt();
        allowUnfitTerms = settings.allowUnfitTerms();
        store = new RowStore(backend.rows());
        senses = new RobotState(physics, backend, store, settings.contactThreshold());
        start = new Start(backend, mechanics, store, settings.keyframe());
        steps = store.zeros("steps", 1);
        failed = store.zeros("failed", 1);
    }

    /** Only an entry's first problem is kept, as the later checks assume that the earlier ones passed. */
    void reportUnfit(String entry, String problem) {
        if (!allowUnfitTerms) throw new BadInputException(problem);
        problemsByEntry.putIfAbsent(entry, problem);
    }

    List<String> describeUnfitTerms() {
        return problemsByEntry.entrySet().stream()
                .map(unfit -> "env." + unfit.getKey() + " does not fit the model, and is kept by"
                        + " env.allow_unfit_terms: " + unfit.getValue())
                .toList();
    }

    void setActionWidth(int width) {
        actionWidth = width;
    }

    RowArray actions(String which) {
        if (actionWidth == 0) throw new IllegalStateException("an action term cannot ask for the actions");
        return store.zeros(which, actionWidth);
    }

    /** The factor that curricula put on an entry, such as {@code rewards.torque}. */
    RowArray strength(String entry) {
        return store.filled("strength." + entry, List.of(1.0));
    }

    /** For the term of an entry. Its class is in the name of its memory, which another term must not inherit. */
    Robot robot(String entry, Object term) {
        return new TermView(this, entry, entry + "." + term.getClass().getSimpleName());
    }
}
