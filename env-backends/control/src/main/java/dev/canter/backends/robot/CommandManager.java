package dev.canter.backends.robot;

import dev.canter.env.robot.CommandTerm;
import dev.canter.env.robot.RowArray;
import dev.canter.env.scene.Overlay;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Runs the entries of {@code env.commands}: goals that are drawn at each reset, and again when a timer expires. */
final class CommandManager {
    private final TimedCommand[] commands;

    private record TimedCommand(CommandTerm.Command command, IntervalTimer timer, RowArray strength) {
        void sample(int row, RandomGenerator random) {
            command.sample(row, random, strength.get(row, 0));
        }
    }

    CommandManager(RobotContext context, Map<String, TermEntry.Command> entries) {
        List<TimedCommand> built = context.build("commands", entries, (entry, robot) -> {
            RowArray values = context.store.zeros(robot.key(), entry.term().width());
            context.commands.put(robot.name(), values);
            CommandTerm.Command command = entry.term().build(robot, values);
            return new TimedCommand(command, new IntervalTimer(robot, entry.interval()), robot.strength());
        });
        commands = built.toArray(TimedCommand[]::new);
    }

    void reset(int row, RandomGenerator random) {
        for (TimedCommand timed : commands) {
            timed.timer.start(row, random);
            timed.sample(row, random);
        }
    }

    /** Counts one step, and draws anew each command whose timer expires. */
    void step(int row, RandomGenerator random) {
        for (TimedCommand timed : commands) {
            if (timed.timer.tick(row, random)) timed.sample(row, random);
        }
    }

    void refresh(int row) {
        for (TimedCommand timed : commands) timed.command.refresh(row);
    }

    List<Overlay> overlays(int row) {
        return Arrays.stream(commands)
                .flatMap(timed -> timed.command.overlays(row).stream())
                .toList();
    }
}
