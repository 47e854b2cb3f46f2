package dev.canter.backends.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.backends.arm.Reacher;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.play.Viewfinder;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Scene;
import dev.canter.env.settings.Binder;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.Snapshot;
import dev.canter.env.space.Actions;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SnapshotPlaybackTest {
    @Test
    void anOldSnapshotIsDrawnAsItWasAndTheSimulationDoesNotNotice() {
        try (SimEnv watched = arm(new Reacher.Factory());
                SimEnv alone = arm(new Reacher.Factory());
                Viewfinder view = Viewfinder.of(watched)) {
            Point then = sumOfPlaces(view.scene());
            Snapshot old = watched.backend().snapshot();
            var actions = new Actions(watched.spec().actions(), 2);
            Arrays.fill(actions.continuous(), 1);
            for (int step = 0; step < 10; step++) {
                watched.step(actions);
                alone.step(actions);
                if (step == 5) {
                    assertThat(sumOfPlaces(view.scene()).minus(then).length()).isGreaterThan(1e-3);
                    view.snapshots(() -> old);
                }
                if (step >= 5) {
                    assertThat(sumOfPlaces(view.scene()).minus(then).length()).isLessThan(1e-5);
                }
            }
            assertThat(watched.exportState().rows())
                    .containsExactlyElementsOf(alone.exportState().rows());
        }
    }

    private static Point sumOfPlaces(Scene scene) {
        return scene.solids().stream().map(solid -> solid.pose().position()).reduce(Point.ORIGIN, Point::plus);
    }

    private static <P extends Record> SimEnv arm(EnvFactory<P> factory) {
        return (SimEnv) factory.create(Binder.defaults(factory.parameterType()), new Shard(2, new EnvOptions(1)));
    }
}
