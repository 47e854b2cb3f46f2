package dev.canter.backends.robot;

import dev.canter.backends.robot.terms.BuiltInTerms;
import dev.canter.backends.robot.terms.EffectCheck;
import dev.canter.common.RandomStream;
import dev.canter.env.Episode;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * The events of a task. Those of startup are played again at each reset from a seed that the row keeps, so that reset
 * events can build on them. A numbered episode draws a seed of its own, as it must not depend on its row.
 */
final class Events {
    private final Planned[] atStartup;
    private final Planned[] atReset;
    private final Planned[] eachStep;
    private final Planned[] atIntervals;
    private final long[] seeds;
    private final boolean[] seeded;
    private final RandomStream startup = new RandomStream(0, RandomStream.Purpose.ENVIRONMENT, 0);

    private record Planned(EventTerm.Event event, Entry.When when, Timer timer, RowArray strength) {
        void apply(int row, RandomGenerator random) {
            event.apply(row, random, strength.get(row, 0));
        }
    }

    Events(RobotContext rig, Map<String, Entry.Event> entries) {
        List<Planned> all = Entry.build("events", entries, (name, entry) -> {
            String key = "events." + name;
            Entry.When usual = entry.term().disturbs() ? Entry.When.INTERVAL : Entry.When.RESET;
            Robot robot = rig.robot(key, entry.term());
            EventTerm.Event event = entry.term().build(robot);
            if (entry.term() instanceof EffectCheck check && actsAlone(name, entry.term(), entries)) {
                check.requireEffect(robot);
            }
            return new Planned(
                    event,
                    entry.when() == Entry.When.AUTO ? usual : entry.when(),
                    new Timer(rig, key, entry.interval()),
                    rig.strength(key));
        });
        atStartup = only(Entry.When.STARTUP, all);
        atReset = only(Entry.When.RESET, all);
        eachStep = only(Entry.When.STEP, all);
        atIntervals = only(Entry.When.INTERVAL, all);
        seeds = new long[rig.backend.rows()];
        seeded = new boolean[seeds.length];
    }

    /** Whether no other entry can change the same constants: none with the same term, and none with a user's. */
    private static boolean actsAlone(String name, EventTerm term, Map<String, Entry.Event> entries) {
        List<Class<? extends Record>> builtIn = new BuiltInTerms().records();
        return entries.entrySet().stream()
                .filter(other -> other.getValue().enabled() && !other.getKey().equals(name))
                .map(other -> other.getValue().term().getClass())
                .allMatch(type ->
                        !type.equals(term.getClass()) && builtIn.stream().anyMatch(type::equals));
    }

    private static Planned[] only(Entry.When when, List<Planned> all) {
        return all.stream().filter(planned -> planned.when == when).toArray(Planned[]::new);
    }

    void begin(int row, Episode episode) {
        RandomGenerator random = episode.random();
        if (episode.hasNumber() || !seeded[row]) seeds[row] = random.nextLong();
        seeded[row] = true;
        startup.reseed(seeds[row], RandomStream.Purpose.ENVIRONMENT, 0, 0);
        for (Planned planned : atStartup) planned.apply(row, startup);
        for (Planned planned : atReset) planned.apply(row, random);
        for (Planned planned : atIntervals) planned.timer.start(row, random);
    }

    /** Returns whether anything happened. */
    boolean disturb(int row, RandomGenerator random) {
        boolean any = eachStep.length > 0;
        for (Planned planned : eachStep) {
            planned.apply(row, random);
            planned.event.sustain(row);
        }
        for (Planned planned : atIntervals) {
            if (planned.timer.tick(row, random)) {
                planned.apply(row, random);
                any = true;
            }
            planned.event.sustain(row);
        }
        return any;
    }

    void save(int row, DataOutput out) throws IOException {
        out.writeLong(seeds[row]);
    }

    void load(int row, DataInput in) throws IOException {
        seeds[row] = in.readLong();
        seeded[row] = true;
    }
}
