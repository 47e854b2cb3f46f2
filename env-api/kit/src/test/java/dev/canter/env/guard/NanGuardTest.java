package dev.canter.env.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvException;
import dev.canter.env.EnvOptions;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Drawable;
import dev.canter.env.settings.Binder;
import dev.canter.env.sim.PuckEnv;
import dev.canter.env.space.Actions;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NanGuardTest {
    private static final float FLIES_OFF = 1e9f;

    @TempDir
    private Path folder;

    private final PuckFactory pucks = new PuckFactory();
    private final List<String> warnings = new ArrayList<>();
    private PuckFactory.Parameters parameters = Binder.defaults(PuckFactory.Parameters.class);
    private ErrorPolicy policy = ErrorPolicy.STOP;

    /** Global rows 10 to 12. */
    private record Guarded(PuckEnv env, NanGuard guard) {
        void run(int steps) {
            for (int step = 0; step < steps; step++) env.push(step % 3, 1, -1);
        }

        NanDump fail(float... forces) {
            Throwable thrown = catchThrowable(() -> env.push(forces));
            assertThat(thrown)
                    .isInstanceOf(EnvException.class)
                    .hasMessageContaining(guard.dump().orElseThrow().toString());
            return dump();
        }

        NanDump dump() {
            return NanDump.read(guard.dump().orElseThrow());
        }
    }

    private Guarded guarded(Map<String, Object> keys) {
        NanGuardConfig config = NanGuardConfig.writingTo(folder);
        for (var key : keys.entrySet()) config = config.with(key.getKey(), key.getValue());
        PuckEnv env = pucks.create(parameters, new Shard(10, 3, new EnvOptions(1).withOnError(policy)));
        return new Guarded(
                env,
                NanGuard.attach(env, config, Origin.of("pucks", parameters)).warnings(warnings::add));
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, PuckEnv.BAD_CONTROL, PuckEnv.BAD_REWARD, FLIES_OFF})
    void eachKindOfFailureIsDumpedAndCanBeSimulatedAgain(float force) {
        Guarded guarded = guarded(Map.of());
        guarded.run(60);
        guarded.env.reset(2);
        guarded.run(200);

        NanDump dump = guarded.fail(0, force, force);

        assertThat(dump.badRows()).containsExactly(11, 12);
        assertThat(dump.detectionStep()).isEqualTo(260);
        try (Replay replay = Replay.open(dump, 1, pucks, Map.of())) {
            Replay.Result result = replay.simulate();
            assertThat(result.step()).isEqualTo(260);
            assertThat(result.failure().orElseThrow()).contains("step 260");
            assertThat(pucks.built).containsOnly(parameters);
        }
    }

    @Test
    void simulatingGoesThroughTheVeryStatesThatWereCaptured() {
        Guarded guarded = guarded(Map.of());
        guarded.run(30);
        NanDump dump = guarded.fail(PuckEnv.BAD_REWARD, 0, 0);

        try (Replay replay = Replay.open(dump, 0, pucks, Map.of())) {
            List<Double> recorded = shown(replay);
            replay.simulate();

            assertThat(recorded).hasSize(31).endsWith((double) dump.state(30, 0)[0]);
            assertThat(shown(replay).subList(1, 31)).isEqualTo(recorded.subList(0, 30));
        }
    }

    private static List<Double> shown(Replay replay) {
        VectorEnv slides = replay.slideshow();
        List<Double> places = new ArrayList<>();
        for (int frame = 0; frame < replay.frames(); frame++) {
            slides.step(new Actions(slides.spec().actions(), 1));
            places.add(((Drawable) slides.visible(0).orElseThrow())
                    .solids()
                    .get(0)
                    .pose()
                    .x());
        }
        return places;
    }

    @Test
    void theIntervalAndTheLimitsChooseWhatIsKept() {
        Guarded sparse = guarded(Map.of("capture_interval", 4, "buffer_size", 3, "max_envs_to_dump", 1));
        Guarded blind = guarded(Map.of("capture_interval", 0, "max_envs_to_dump", 0));
        sparse.run(18);

        NanDump some = sparse.fail(0, FLIES_OFF, FLIES_OFF);
        NanDump none = blind.fail(0, FLIES_OFF, FLIES_OFF);

        assertThat(some.snapshotSteps()).containsExactly(8, 12, 16);
        assertThat(some.dumpedRows()).containsExactly(11);
        assertThat(some.reason()).isEqualTo("the puck flew off");
        assertThat(none.snapshotSteps()).isEmpty();
        assertThat(none.dumpedRows()).isEmpty();
        assertThat(none.badRows()).containsExactly(11, 12);
    }

    @Test
    void aDeferredCheckReportsAllRowsSinceButKeepsTheFirstBadStep() {
        policy = ErrorPolicy.RESET;
        Guarded guarded = guarded(Map.of("defer_validation", true, "check_interval", 8));
        guarded.run(2);
        guarded.env.push(0, 0, FLIES_OFF);
        guarded.env.push(PuckEnv.BAD_REWARD, 0, 0);
        guarded.run(4);
        assertThat(folder).isEmptyDirectory();

        guarded.run(1);

        assertThat(guarded.dump().badRows()).containsExactly(10, 12);
        assertThat(guarded.dump().dumpedRows()).containsExactly(12);
        assertThat(guarded.dump().detectionStep()).isEqualTo(2);
        assertThat(warnings).singleElement().asString().contains("step 8, 2 bad environments: 10, 12");
    }

    @Test
    void withoutAnIntervalOnlyAPollOrClosingReports() {
        policy = ErrorPolicy.RESET;
        Guarded guarded = guarded(Map.of("defer_validation", true, "check_interval", 0));
        guarded.env.push(0, FLIES_OFF, 0);
        guarded.run(5);

        assertThat(guarded.guard.poll()).containsExactly(11);
        assertThat(guarded.guard.poll()).isEmpty();
        guarded.env.push(FLIES_OFF, 0, 0);
        guarded.env.close();
        assertThat(warnings).hasSize(2);
    }

    @Test
    void aDroppedStepNamesTheDumpAndEndlessDropsDoNotFloodTheLog() {
        policy = ErrorPolicy.RESET;
        Guarded guarded = guarded(Map.of());

        assertThat(guarded.env.push(FLIES_OFF, 0, 0).dropReason(0))
                .contains(guarded.dump().file().getFileName().toString());
        for (int step = 0; step < 30; step++) guarded.env.push(FLIES_OFF, 0, 0);
        assertThat(warnings).hasSize(10);
    }

    @Test
    void aBadFirstObservationIsDumpedUnderTheStepThatResetItsRow() {
        Guarded guarded = guarded(Map.of());
        guarded.env.setEpisodeSteps(0, 49, 0);
        guarded.env.resetsBadly = true;

        NanDump dump = guarded.fail(0, 0, 0);

        assertThat(dump.badRows()).containsExactly(11);
        assertThat(dump.detectionStep()).isZero();
    }

    @Test
    void shardsThatFailTogetherWriteFilesOfTheirOwn() throws IOException {
        List<Guarded> shards = Stream.generate(() -> guarded(Map.of())).limit(8).toList();
        shards.forEach(shard -> shard.guard.warnings(warning -> {}));

        List<Path> files = shards.parallelStream()
                .map(shard -> shard.fail(FLIES_OFF, 0, 0).file())
                .toList();

        assertThat(files)
                .doesNotHaveDuplicates()
                .contains(folder.resolve("nan_dump_latest.npz").toRealPath());
        assertThat(folder.toFile().list()).hasSize(9);
    }

    @Test
    void aFolderThatCannotBeWrittenDoesNotHideTheFailure() throws IOException {
        Guarded guarded = guarded(
                Map.of("output_dir", Files.createFile(folder.resolve("file")).resolve("dumps")));

        assertThatThrownBy(() -> guarded.env.push(FLIES_OFF, 0, 0)).hasMessageContaining("flew off");
        assertThat(warnings).singleElement().asString().contains("could not write");
    }

    @Test
    void aModelThatIsGoneIsReplacedByTheCopyBesideTheDump() throws IOException {
        Path model = Files.writeString(folder.resolve("puck.xml"), "<puck/>");
        parameters = new PuckFactory.Parameters(model.toString(), List.of());
        NanDump dump = guarded(Map.of()).fail(FLIES_OFF, 0, 0);
        assertThat(dump.model()).contains(model);
        Files.delete(model);

        Replay.open(dump, 0, pucks, Map.of()).close();

        assertThat(Path.of(pucks.built.get(pucks.built.size() - 1).model()))
                .hasContent("<puck/>")
                .asString()
                .endsWith("_step0_model.xml");
    }

    @Test
    void damageAnywhereIsRefusedOrHarmless() throws IOException {
        Guarded guarded = guarded(Map.of("buffer_size", 2));
        byte[] whole = Files.readAllBytes(guarded.fail(FLIES_OFF, 0, 0).file());
        Path damaged = folder.resolve("damaged.npz");
        var random = new Random(1);

        int refusals = 0;
        for (int trial = 0; trial < 300; trial++) {
            byte[] bytes = Arrays.copyOf(whole, trial % 10 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
            Files.write(damaged, bytes);
            try {
                assertThat(NanDump.read(damaged).badRows()).containsExactly(10);
            } catch (BadInputException e) {
                refusals++;
            }
        }

        assertThat(refusals).isGreaterThan(150);
    }

    @Test
    void aDumpWithInconsistentArraysIsRefused() throws IOException {
        Path file = guarded(Map.of()).fail(FLIES_OFF, 0, 0).file();
        NpyArray few = NpyArray.ofRows(List.of(new float[2]), new int[] {0}, 2);

        assertThatThrownBy(() -> altered(
                        file, "states", few.shaped(999_999_999, 999_999_999, 13).encode()))
                .hasMessageContaining("do not make");
        assertThatThrownBy(() -> altered(file, "states", few.shaped(2, 1, 1).encode()))
                .hasMessageContaining("states is");
        assertThatThrownBy(() -> altered(
                        file,
                        "meta_saved_step",
                        NpyArray.of(new long[] {5}).shaped().encode()))
                .hasMessageContaining("cannot be 5");
        assertThatThrownBy(() -> altered(
                        file,
                        "meta_dumped_env_ids",
                        NpyArray.of(new long[] {-1}).encode()))
                .hasMessageContaining("out of range");
        assertThatThrownBy(() -> altered(file, "states", new byte[65 << 20])).hasMessageContaining("too many");
        assertThatThrownBy(() -> Replay.open(altered(file, "states", few.encode()), 0, pucks, Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("does not fit");
    }

    private NanDump altered(Path file, String array, byte[] bytes) throws IOException {
        Path copy = Files.copy(file, folder.resolve("altered.npz"), StandardCopyOption.REPLACE_EXISTING);
        try (FileSystem zip = FileSystems.newFileSystem(copy)) {
            Files.write(zip.getPath(array + ".npy"), bytes);
        }
        return NanDump.read(copy);
    }
}
