package dev.canter.transport.ranks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ThreadRanksTest {
    private static final Duration LONG = Duration.ofMinutes(1);
    private static final Deadlines LONG_DEADLINES = new Deadlines(LONG, LONG, LONG);

    @TempDir
    private Path folder;

    private List<RankGroup> ends = List.of();

    @AfterEach
    void close() {
        ends.forEach(RankGroup::close);
        assertThat(folder).isEmptyDirectory();
    }

    private void open(int size) {
        ends = LocalRanks.inThisProcess(size, folder, LONG_DEADLINES);
    }

    private void onAll(Consumer<RankGroup> work) {
        ends.stream()
                .map(end -> CompletableFuture.runAsync(
                        () -> work.accept(end), Thread.ofPlatform().daemon()::start))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private static void assertLoses(Runnable call, int rank, RankFailure.Kind kind, String words) {
        assertThatThrownBy(call::run).isInstanceOfSatisfying(RankFailure.class, failure -> {
            assertThat(failure.rank()).isEqualTo(rank);
            assertThat(failure.kind()).isEqualTo(kind);
            assertThat(failure).hasMessageStartingWith("Rank " + rank + " ").hasMessageContaining(words);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void groupsOfAnySizeKeepTheContract(int size) {
        open(size);
        onAll(RankGroupChecks::checkAll);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 100_000})
    void sumsAreTakenInRankOrder(int count) {
        float[] expected = RankGroupChecks.floats(0, count);
        for (int rank = 1; rank < 5; rank++) {
            float[] terms = RankGroupChecks.floats(rank, count);
            for (int i = 0; i < count; i++) expected[i] += terms[i];
        }
        open(5);
        onAll(end -> {
            float[] values = RankGroupChecks.floats(end.rank(), count);
            end.sum(values);
            assertThat(values).isEqualTo(expected);
        });
    }

    @Test
    void aRankThatLeavesIsMissedOnlyByThoseWhoCallAgain() {
        open(3);
        onAll(RankGroupChecks::barrier);
        var heard = new CompletableFuture<RankFailure>();
        ends.get(1).onFailure(heard::complete);
        ends.get(2).close();
        assertThat(TimedWait.await(heard, Duration.ofMillis(200))).isFalse();

        assertLoses(() -> RankGroupChecks.barrier(ends.get(0)), 2, RankFailure.Kind.GONE, "left the group");
        assertThat(heard.join().rank()).isEqualTo(2);
    }

    @Test
    void anAbortReachesAllButItsOwnListenerAndOutranksLaterOnes() {
        open(3);
        var own = new CompletableFuture<RankFailure>();
        ends.get(1).onFailure(own::complete);
        ends.get(1).abort("the disk is full " + "€".repeat(10_000));
        ends.get(0).abort("so am I");
        onAll(end ->
                assertLoses(() -> RankGroupChecks.barrier(end), 1, RankFailure.Kind.ABORTED, "the disk is full €€"));
        assertThat(own).isNotDone();
    }

    @Test
    void aCallOfAnotherKindNamesTheRankInTheMinority() {
        open(3);
        onAll(end -> assertLoses(
                end.rank() == 0 ? () -> end.gather(new byte[1]) : () -> end.sum(new double[4]),
                0,
                RankFailure.Kind.OUT_OF_STEP,
                "it gathers in call 2, while rank 1 sums 4 doubles in call 2"));
    }

    @Test
    void aRankThatSkipsARaceIsOutOfStep() {
        open(2);
        ends.get(0).beginRace(1);
        onAll(end -> assertLoses(
                () -> RankGroupChecks.barrier(end),
                1,
                RankFailure.Kind.OUT_OF_STEP,
                "in call 2, while rank 0 sums 1 floats in call 3"));
    }

    @Test
    void aLivingRankThatNeverCallsIsStuck() {
        open(2);
        ends.get(0).setDeadlines(new Deadlines(LONG, LONG, Duration.ofMillis(200)));
        assertLoses(() -> RankGroupChecks.barrier(ends.get(0)), 1, RankFailure.Kind.STUCK, "call deadline of 0.2 s");
    }

    @Test
    void aClosedEndRefusesCalls() {
        open(1);
        ends.getFirst().close();
        assertThatThrownBy(() -> RankGroupChecks.barrier(ends.getFirst())).hasMessage("Rank 0 has left its group");
    }

    @Test
    void aFolderThatCannotHoldTheMemoryIsNamed() {
        Path missing = folder.resolve("missing");
        assertThatThrownBy(() -> LocalRanks.lead(2, new ProcessBuilder("cat"), missing, LONG_DEADLINES))
                .isInstanceOf(LaunchException.class)
                .hasMessageContainingAll(
                        "2 ranks need 2 MB of shared memory in " + missing, "0 MB free", "env.shared_memory_folder");
    }

    @Test
    void aCommandThatCannotStartOrEndsAtOnceIsReported() {
        assertThatThrownBy(() -> LocalRanks.lead(2, new ProcessBuilder("no-such-program"), folder, LONG_DEADLINES))
                .isInstanceOf(LaunchException.class)
                .hasMessageContaining("no-such-program");
        assertLoses(
                () -> LocalRanks.lead(2, new ProcessBuilder("sh", "-c", "exit 3"), folder, LONG_DEADLINES),
                1,
                RankFailure.Kind.GONE,
                "ended with status 3");
    }
}
