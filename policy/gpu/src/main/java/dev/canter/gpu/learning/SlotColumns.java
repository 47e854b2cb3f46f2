package dev.canter.gpu.learning;

import dev.canter.env.space.ActionSpace;
import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.Samples;
import dev.canter.policy.learning.Experience;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What the losses read of each slot besides its record: a few numbers, which are sent once for each update. */
final class SlotColumns {
    final DeviceBuffer chosenOptions;
    final DeviceBuffer chosenValues;
    final DeviceBuffer logProbabilities;
    final DeviceBuffer values;
    final DeviceBuffer advantages;
    final DeviceBuffer returns;
    final DeviceBuffer weights;

    /** Empty unless the exact KL divergence is measured. */
    final DeviceBuffer distributions;

    private final Map<DeviceBuffer, Function<Experience, MemorySegment>> sources = new LinkedHashMap<>();

    SlotColumns(Workspace workspace, ActionSpace actions, long slots, boolean withDistributions) {
        chosenOptions = workspace.buffer(slots * actions.discreteWidth());
        if (actions.discreteWidth() > 0) {
            sources.put(
                    chosenOptions,
                    from -> MemorySegment.ofArray(from.samples().actions().discrete()));
        }
        chosenValues = floats(
                workspace,
                slots * actions.continuousWidth(),
                from -> from.samples().actions().continuous());
        logProbabilities = floats(workspace, slots, from -> from.samples().logProbabilities());
        values = floats(workspace, slots, from -> from.samples().values());
        advantages = floats(workspace, slots, Experience::advantages);
        returns = floats(workspace, slots, Experience::returns);
        weights = floats(workspace, slots, Experience::weights);
        long stored = withDistributions ? slots * Samples.distributionWidth(actions) : 0;
        distributions = floats(workspace, stored, from -> from.samples().distributions());
    }

    private DeviceBuffer floats(Workspace workspace, long count, Function<Experience, float[]> source) {
        DeviceBuffer buffer = workspace.buffer(count);
        if (count > 0) sources.put(buffer, source.andThen(MemorySegment::ofArray));
        return buffer;
    }

    /** Returns an action that queues the upload of an experience's present values. Call it once it is allocated. */
    Runnable uploader(Workspace workspace, Experience experience) {
        var commands = new Commands();
        List<Runnable> actions = new ArrayList<>();
        sources.forEach((buffer, source) -> {
            MemorySegment array = source.apply(experience);
            MemorySegment pinned = workspace.pinned(array.byteSize() / Integer.BYTES);
            commands.add(new Command.Upload(pinned, buffer, 0));
            actions.add(() -> pinned.copyFrom(array));
        });
        actions.add(workspace.prepare(commands));
        return () -> actions.forEach(Runnable::run);
    }
}
