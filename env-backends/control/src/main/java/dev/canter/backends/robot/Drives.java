package dev.canter.backends.robot;

import dev.canter.common.BadInputException;
import dev.canter.env.robot.ActionTerm;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimModel;
import dev.canter.env.space.ActionSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The actions of a task. Actuators that no entry drives keep the keyframe's control. */
final class Drives {
    static final String CURRENT = "action";
    static final String PREVIOUS = "previous_action";

    private final Channel[] channels;
    private final RowArray current;
    private final RowArray previous;
    private final int rows;
    private final int actuators;
    private final double[] defaultControls;

    /** One value of the action. */
    private record Channel(ActionTerm.Drive drive, int index, int actuator, double clip, double low, double high) {}

    Drives(RobotContext rig, Map<String, Entry.Action> entries) {
        List<SimModel.Actuator> all = rig.backend.model().actuators();
        Map<Integer, String> owners = new HashMap<>();
        channels = Entry.build("actions", entries, (name, entry) -> {
                    ActionTerm.Drive drive = entry.term().build(rig.robot("actions." + name, entry.term()));
                    List<Channel> own = new ArrayList<>();
                    for (int index : drive.actuators()) {
                        SimModel.Actuator actuator = all.get(index);
                        String owner = owners.put(index, name);
                        if (owner != null) {
                            throw new BadInputException("env.actions." + owner + " already drives " + actuator.name()
                                    + ": give each entry actuators of its own");
                        }
                        rig.looped.set(index, drive.eachSubstep());
                        own.add(new Channel(drive, own.size(), index, entry.clip(), actuator.low(), actuator.high()));
                    }
                    return own;
                })
                .stream()
                .flatMap(List::stream)
                .toArray(Channel[]::new);
        rows = rig.backend.rows();
        actuators = all.size();
        defaultControls = rig.mechanics.defaultControls().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        rig.setActionWidth(channels.length);
        current = rig.actions(CURRENT);
        previous = rig.actions(PREVIOUS);
        if (Arrays.stream(channels).anyMatch(channel -> channel.drive.eachSubstep())) {
            rig.backend.setSubstepControl((substep, controls, _) -> {
                if (substep > 0) write(controls, true);
            });
        }
    }

    int firstActuator() {
        return channels[0].actuator;
    }

    /** Without bounds, so that an entry's scale is what an action of 1 means. */
    ActionSpace space() {
        return ActionSpace.continuous(channels.length, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);
    }

    void control(float[] actions, double[] controls) {
        System.arraycopy(current.values(), 0, previous.values(), 0, actions.length);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(defaultControls, 0, controls, row * actuators, actuators);
            for (int i = 0; i < channels.length; i++) {
                current.set(row, i, Math.clamp(actions[current.at(row, i)], -channels[i].clip, channels[i].clip));
            }
        }
        write(controls, false);
    }

    private void write(double[] controls, boolean loopsOnly) {
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < channels.length; i++) {
                Channel channel = channels[i];
                if (loopsOnly && !channel.drive.eachSubstep()) continue;
                double control = channel.drive.control(row, channel.index, current.get(row, i));
                // A row that diverged in an earlier substep has no state to feed back, and is dropped anyway.
                if (loopsOnly && !Double.isFinite(control)) continue;
                controls[row * actuators + channel.actuator] = Math.clamp(control, channel.low, channel.high);
            }
        }
    }
}
