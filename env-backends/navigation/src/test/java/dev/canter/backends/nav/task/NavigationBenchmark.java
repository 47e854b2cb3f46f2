package dev.canter.backends.nav.task;

import dev.canter.backends.nav.EpisodeGenerator;
import dev.canter.backends.nav.GltfBuilder;
import dev.canter.backends.nav.TestMeshes;
import dev.canter.backends.nav.camera.SensorRenderer;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.house.HouseGenerator;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.scenes.NavScene;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.settings.Binder;
import dev.canter.env.space.Actions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/** The figures of the navigation simulator on one thread; {@code scripts/navigation-figures} runs it. */
final class NavigationBenchmark {
    private static final int EPISODES = 200;

    private NavigationBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        speed("blind", Map.of());
        speed("64x64 depth", Map.of("env.senses.sensors", "depth,pointgoal_with_gps_compass"));
        speed(
                "64x64 colour and depth, ObjectNav",
                EnvDriver.and(EnvDriver.OBJECTNAV, Map.of("env.senses.sensors", "depth,rgb,objectgoal")));
        score("PointNav, goal-seeker", Map.of(), EnvDriver::seek);
        score("PointNav, shortest-path follower", Map.of(), EnvDriver::follow);
        score("ObjectNav, shortest-path follower", EnvDriver.OBJECTNAV, EnvDriver::follow);
        var random = new Random(1);
        score("ObjectNav, random walk", EnvDriver.OBJECTNAV, driver -> {
            while (driver.isRunning()) driver.act(choose(random));
        });
        scan(Path.of(arguments[0]));
    }

    /** Mostly forward, and a stop every hundredth step. */
    private static int choose(Random random) {
        int drawn = random.nextInt(100);
        return drawn == 0 ? 0 : drawn <= 60 ? 1 : 2 + drawn % 2;
    }

    private static void speed(String label, Map<String, ?> keys) {
        var settings =
                Binder.bind(NavigationSettings.class, "env", EnvDriver.and(Map.of("env.dataset.houses", 64), keys));
        try (VectorEnv env =
                new NavigationFactory().create(settings, new Shard(64, new EnvOptions(1).withRowsPerRank(64)))) {
            stepFor(env, 4);
            System.out.printf(Locale.ROOT, "%s: %,.0f steps/s%n", label, stepFor(env, 4));
        }
    }

    private static double stepFor(VectorEnv env, int seconds) {
        var actions = new Actions(env.spec().actions(), env.rows());
        var random = new Random(env.initialize().steps(0));
        long start = System.nanoTime();
        long steps = 0;
        for (; System.nanoTime() - start < seconds * 1_000_000_000L; steps += env.rows()) {
            Arrays.setAll(actions.discrete(), _ -> choose(random));
            env.step(actions);
        }
        return steps * 1e9 / (System.nanoTime() - start);
    }

    private static void score(String label, Map<String, ?> keys, Consumer<EnvDriver> baseline) {
        var driver = new EnvDriver(keys);
        double shortest = 0;
        double success = 0;
        double spl = 0;
        for (int episode = 0; episode < EPISODES; episode++) {
            shortest += driver.begin(episode).shortest() / EPISODES;
            baseline.accept(driver);
            success += driver.metric("success") / EPISODES;
            spl += driver.metric("spl") / EPISODES;
        }
        System.out.printf(
                Locale.ROOT,
                "%s: success %.3f, SPL %.3f; shortest walks average %.2f m%n",
                label,
                success,
                spl,
                shortest);
    }

    private static void scan(Path folder) throws IOException {
        Mesh mesh = TestMeshes.scanned(TestMeshes.turned(HouseGenerator.build(1), 0.4), 0.075, 0.008);
        Path scene = GltfBuilder.of(mesh).write(folder.resolve("scan.glb"));
        long start = System.nanoTime();
        NavScene loaded =
                NavScene.shared(new SceneId.File(scene), TestMeshes.BODY).get();
        loaded.bvh();
        System.out.printf(
                Locale.ROOT,
                "A scan of %,d triangles loads in %.1f s%n",
                mesh.triangles(),
                (System.nanoTime() - start) / 1e9);
        Path episodes = folder.resolve("scan.json.gz");
        new EpisodeGenerator(List.of(scene.toString()), 200, 1, List.of(), Map.of(), folder)
                .writeTo(episodes, _ -> false, _ -> {});
        speed("blind, in the scan", Map.of("env.dataset.data_path", episodes, "env.dataset.scenes_dir", folder));
        speed(
                "64x64 depth, in the scan",
                Map.of(
                        "env.dataset.data_path",
                        episodes,
                        "env.dataset.scenes_dir",
                        folder,
                        "env.senses.sensors",
                        "depth"));
        var renderer =
                new SensorRenderer(Binder.defaults(SenseSettings.Depth.class).optics());
        var random = new Random(1);
        var position = new FloorPoint();
        long visited = 0;
        for (int view = 0; view < 1000; view++) {
            loaded.floor().sample(random, position);
            renderer.look(loaded.bvh(), position.x(), position.y(), position.z(), view, 0);
            visited += renderer.visited();
        }
        System.out.printf(Locale.ROOT, "A 64x64 picture of it visits %,d triangles%n", visited / 1000);
    }
}
