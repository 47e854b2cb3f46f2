package dev.canter.backends.robot;

import dev.canter.backends.robot.terms.BuiltInTerms;
import dev.canter.backends.robot.terms.EffectCheck;
import dev.canter.common.RandomStream;
import dev.canter.env.Episode;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.RowArray;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * Runs the entries of {@code env.events}: randomization at the start of an episode, and disturbances during it.
 *
 * <p>Every reset starts from the model's own values, so the startup events are applied again at each reset. They draw
 * from a seed that the row keeps, and so have the same result each time. A numbered episode of an evaluation draws a
 * new seed, because it must not depend on the row that runs it.
 */
final class EventManager {
    private final ScheduledEvent[] atStartup;
    private final ScheduledEvent[] atReset;
    private final ScheduledEvent[] eachStep;
    private final ScheduledEvent[] atIntervals;
    private final long[] startupSeeds;
    private final boolean[] seeded;
    private final RandomStream startupRandom = new RandomStream(0, RandomStream.Purpose.ENVIRONMENT, 0);

    private record ScheduledEvent(EventTerm.Event event, TermEntry.When when, IntervalTimer timer, RowArray strength) {
        void apply(int row, RandomGenerator random) {
            event.apply(row, random, strength.get(row, 0));
        }
    }

    EventManager(RobotContext context, Map<String, TermEntry.Event> entries) {
        List<ScheduledEvent> all = context.build("events", entries, (entry, robot) -> {
            EventTerm.Event event = entry.term().build(robot);
            if (entry.term() instanceof EffectCheck check && actsAlone(robot.name(), entry.term(), entries)) {
                check.requireEffect(robot);
            }
            TermEntry.When automatic = entry.term().disturbs() ? TermEntry.When.INTERVAL : TermEntry.When.RESET;
            TermEntry.When when = entry.when() == TermEntry.When.AUTO ? automatic : entry.when();
            return new ScheduledEvent(event, when, new IntervalTimer(robot, entry.interval()), robot.strength());
        });
        atStartup = only(TermEntry.When.STARTUP, all);
        atReset = only(TermEntry.When.RESET, all);
        eachStep = only(TermEntry.When.STEP, all);
        atIntervals = only(TermEntry.When.INTERVAL, all);
        startupSeeds = new long[context.backend.rows()];
        seeded = new boolean[startupSeeds.length];
    }

    /** Whether no other entry can change the same parameters. One with the same term can, and so can a user's term. */
    private static boolean actsAlone(String name, EventTerm term, Map<String, TermEntry.Event> entries) {
        return entries.entrySet().stream()
                .filter(other -> other.getValue().enabled() && !other.getKey().equals(name))
                .map(other -> other.getValue().term().getClass())
                .allMatch(type -> !type.equals(term.getClass()) && BuiltInTerms.includes(type));
    }

    private static ScheduledEvent[] only(TermEntry.When when, List<ScheduledEvent> all) {
        return all.stream().filter(scheduled -> scheduled.when == when).toArray(ScheduledEvent[]::new);
    }

    void reset(int row, Episode episode) {
        RandomGenerator random = episode.random();
        if (episode.hasNumber() || !seeded[row]) startupSeeds[row] = random.nextLong();
        seeded[row] = true;
        startupRandom.reseed(startupSeeds[row], RandomStream.Purpose.ENVIRONMENT, 0, 0);
        for (ScheduledEvent scheduled : atStartup) scheduled.apply(row, startupRandom);
        for (ScheduledEvent scheduled : atReset) scheduled.apply(row, random);
        for (ScheduledEvent scheduled : atIntervals) scheduled.timer.start(row, random);
    }

    /** Applies the disturbances that are due after a step, and returns whether there were any. */
    boolean step(int row, RandomGenerator random) {
        boolean any = eachStep.length > 0;
        for (ScheduledEvent scheduled : eachStep) {
            scheduled.apply(row, random);
            scheduled.event.sustain(row);
        }
        for (ScheduledEvent scheduled : atIntervals) {
            if (scheduled.timer.tick(row, random)) {
                scheduled.apply(row, random);
                any = true;
            }
            scheduled.event.sustain(row);
        }
        return any;
    }

    void save(int row, DataOutput out) throws IOException {
        out.writeLong(startupSeeds[row]);
    }

    void load(int row, DataInput in) throws IOException {
        startupSeeds[row] = in.readLong();
        seeded[row] = true;
    }
}
