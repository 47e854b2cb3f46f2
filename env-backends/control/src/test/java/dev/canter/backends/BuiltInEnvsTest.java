package dev.canter.backends;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class BuiltInEnvsTest {
    static List<String> names() {
        return BuiltInEnvs.names();
    }

    @Test
    void theModulePathAndTheClassPathOfferTheSameEnvironments() {
        ModuleDescriptor module = ModuleFinder.of(Path.of("target", "classes"))
                .find("dev.canter.backends")
                .orElseThrow()
                .descriptor();

        assertThat(names())
                .contains(
                        "CartPole-v1",
                        "Pendulum-v1",
                        "Acrobot-v1",
                        "MountainCar-v0",
                        "MountainCarContinuous-v0",
                        "stragglers",
                        "synthetic");
        assertThat(module.provides().stream()
                        .filter(service -> service.service().equals(EnvFactory.class.getName()))
                        .flatMap(service -> service.providers().stream()))
                .containsExactlyInAnyOrderElementsOf(ServiceLoader.load(EnvFactory.class).stream()
                        .filter(provider ->
                                module.packages().contains(provider.type().getPackageName()))
                        .map(provider -> provider.type().getName())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("names")
    void aSavedRowContinuesExactlyInAnotherShard(String name) {
        VectorEnv whole = withoutSleeps(name, new Shard(3, new EnvOptions(1)));
        lastRowOver(137, whole);
        TrainingState saved = whole.exportState();
        VectorEnv part = withoutSleeps(name, new Shard(2, 1, whole.shard().options()));

        part.importState(new TrainingState(saved.stepCounter(), saved.rows().subList(2, 3)));

        assertThat(lastRowOver(1_100, part)).isEqualTo(lastRowOver(1_100, whole));
    }

    private static VectorEnv withoutSleeps(String name, Shard shard) {
        return BuiltInEnvs.create(name, name.equals("stragglers") ? Map.of("env.sleep_scale", 0) : Map.of(), shard);
    }

    private static List<Object> lastRowOver(int steps, VectorEnv env) {
        Actions actions = new Actions(env.spec().actions(), env.rows());
        int row = env.rows() - 1;
        List<Object> trace = new ArrayList<>();
        for (int step = 0; step < steps; step++) {
            Arrays.fill(actions.discrete(), step / 3 % 2);
            Arrays.fill(actions.continuous(), step % 7 / 3f - 1);
            EnvState state = env.step(actions);
            float[] values = state.observations().floats(0);
            for (int i = row * state.observations().width(0); i < values.length; i++) trace.add(values[i]);
            trace.add(state.reward(row));
            if (state.outcome(row) != Outcome.RUNNING) trace.add(state.episodeReturn(row));
        }
        return trace;
    }

    @ParameterizedTest
    @MethodSource("names")
    void steppingAllocatesNothing(String name) {
        VectorEnv env = withoutSleeps(name, new Shard(4, new EnvOptions(1)));
        Actions actions = new Actions(env.spec().actions(), 4);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        // Loading and compiling code allocates now and then; an allocation in the loop shows in every round.
        int steps = env.diagnostics().containsValue("mujoco") ? 100 : 1_000;
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 100 && least > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int step = 0; step < steps; step++) env.step(actions);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }
}
