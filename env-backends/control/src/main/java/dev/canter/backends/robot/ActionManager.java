package dev.canter.backends.robot;

import dev.canter.common.BadInputException;
import dev.canter.env.robot.ActionTerm;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimModel;
import dev.canter.env.space.ActionSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the entries of {@code env.actions}, which turn the policy's action into the actuators' controls. An actuator
 * that no entry drives keeps the keyframe's control.
 */
final class ActionManager {
    private final Channel[] channels;
    private final RowArray current;
    private final RowArray previous;
    private final int rows;
    private final double[] defaultControls;

    /** One value of the action. It is number {@code index} within its drive, and controls one actuator of the model. */
    private record Channel(ActionTerm.Drive drive, int index, int actuator, double clip, double low, double high) {}

    ActionManager(RobotContext context, Map<String, TermEntry.Action> entries) {
        Map<Integer, String> entryOfActuator = new HashMap<>();
        List<List<Channel>> built = context.build("actions", entries, (entry, robot) -> {
            ActionTerm.Drive drive = entry.term().build(robot);
            List<Channel> own = new ArrayList<>();
            for (int index : drive.actuators()) {
                SimModel.Actuator actuator = robot.model().actuators().get(index);
                String other = entryOfActuator.put(index, robot.name());
                if (other != null) {
                    throw new BadInputException("env.actions." + other + " already drives " + actuator.name()
                            + ": give each entry actuators of its own");
                }
                context.feedbackActuators.set(index, drive.eachSubstep());
                own.add(new Channel(drive, own.size(), index, entry.clip(), actuator.low(), actuator.high()));
            }
            return own;
        });
        channels = built.stream().flatMap(List::stream).toArray(Channel[]::new);
        rows = context.backend.rows();
        defaultControls = context.mechanics.defaultControls().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        context.actionWidth = channels.length;
        current = context.actions();
        previous = context.previousActions();
        if (!context.feedbackActuators.isEmpty()) {
            context.backend.setSubstepControl((substep, controls, _) -> {
                if (substep > 0) writeControls(controls, true);
            });
        }
    }

    int firstActuator() {
        return channels[0].actuator;
    }

    /** The space has no bounds, so that an entry's {@code scale} alone says what an action of 1 means. */
    ActionSpace space() {
        return ActionSpace.continuous(channels.length, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);
    }

    /** Stores the clipped actions of all rows, and computes the controls for the first substep. */
    void apply(float[] actions, double[] controls) {
        System.arraycopy(current.values(), 0, previous.values(), 0, actions.length);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(defaultControls, 0, controls, row * defaultControls.length, defaultControls.length);
            for (int i = 0; i < channels.length; i++) {
                current.set(row, i, Math.clamp(actions[current.at(row, i)], -channels[i].clip, channels[i].clip));
            }
        }
        writeControls(controls, false);
    }

    private void writeControls(double[] controls, boolean feedbackOnly) {
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < channels.length; i++) {
                Channel channel = channels[i];
                if (feedbackOnly && !channel.drive.eachSubstep()) continue;
                double control = channel.drive.control(row, channel.index, current.get(row, i));
                // Only a row that diverged in an earlier substep gives this, and its step is dropped anyway.
                if (feedbackOnly && !Double.isFinite(control)) continue;
                int at = row * defaultControls.length + channel.actuator;
                controls[at] = Math.clamp(control, channel.low, channel.high);
            }
        }
    }
}
