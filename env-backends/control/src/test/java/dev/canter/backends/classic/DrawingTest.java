package dev.canter.backends.classic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.Env;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.play.Viewfinder;
import dev.canter.env.space.Actions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DrawingTest {
    static Stream<Supplier<Env>> tasks() {
        return Stream.of(
                () -> new CartPole(false),
                Pendulum::new,
                Acrobot::new,
                () -> new MountainCar(false),
                () -> new MountainCar(true));
    }

    @ParameterizedTest
    @MethodSource("tasks")
    void picturesFollowTheTaskAndDoNotChangeIt(Supplier<Env> task) {
        try (VectorEnv watched = VectorEnv.of(task, new Shard(2, new EnvOptions(1)));
                VectorEnv alone = VectorEnv.of(task, new Shard(2, new EnvOptions(1)));
                Viewfinder view = Viewfinder.of(watched).size(128, 72)) {
            var actions = new Actions(watched.spec().actions(), 2);
            Set<Integer> pictures = new HashSet<>();
            for (int step = 1; step <= 15; step++) {
                watched.step(actions);
                alone.step(actions);
                if (step % 5 == 0) {
                    pictures.add(Arrays.hashCode(view.render("rgb_array").rgb()));
                }
            }
            assertThat(pictures).hasSizeGreaterThan(1);
            assertThat(watched.exportState().rows())
                    .containsExactlyElementsOf(alone.exportState().rows());
        }
    }
}
