package dev.canter.backends.robot;

import dev.canter.env.robot.CommandTerm;
import dev.canter.env.robot.RowArray;
import dev.canter.env.scene.Overlay;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** The commands of a task. */
final class Commands {
    private final Timed[] commands;

    private record Timed(CommandTerm.Command command, Timer timer, RowArray strength) {
        void sample(int row, RandomGenerator random) {
            command.sample(row, random, strength.get(row, 0));
        }
    }

    Commands(RobotContext rig, Map<String, Entry.Command> entries) {
        commands = Entry.build("commands", entries, (name, entry) -> {
                    String key = "commands." + name;
                    RowArray values = rig.store.zeros(key, entry.term().width());
                    rig.commands.put(name, values);
                    return new Timed(
                            entry.term().build(rig.robot(key, entry.term()), values),
                            new Timer(rig, key, entry.interval()),
                            rig.strength(key));
                })
                .toArray(Timed[]::new);
    }

    void begin(int row, RandomGenerator random) {
        for (Timed timed : commands) {
            timed.timer.start(row, random);
            timed.sample(row, random);
        }
    }

    void tick(int row, RandomGenerator random) {
        for (Timed timed : commands) {
            if (timed.timer.tick(row, random)) timed.sample(row, random);
        }
    }

    void refresh(int row) {
        for (Timed timed : commands) timed.command.refresh(row);
    }

    List<Overlay> overlays(int row) {
        return Arrays.stream(commands)
                .flatMap(timed -> timed.command.overlays(row).stream())
                .toList();
    }
}
