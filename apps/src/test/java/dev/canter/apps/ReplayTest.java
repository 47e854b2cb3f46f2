package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.env.guard.NanDump;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    /** Steps so long that the arm's physics blows up. */
    private static final List<String> UNSTABLE = List.of(
            "reacher",
            "env.sim_dt=2",
            "env.ctrl_dt=2",
            "env.max_episode_seconds=200",
            "env.max_payload=30",
            "num_environments=4",
            "threads=1",
            "num_updates=20",
            "env.nan_guard.enabled=true",
            "env.nan_guard.buffer_size=4");

    @TempDir
    private Path run;

    private Path fail(String... more) throws IOException {
        Invocation training = canter("train", UNSTABLE, List.of(more), "--run-dir", run);
        Path dump = run.resolve("nan_dumps/nan_dump_latest.npz");
        assertThat(training.status()).as(training.err()).isOne();
        assertThat(training.err())
                .containsPattern("canter: .*diverged.*NanGuard wrote .*"
                        + dump.toRealPath().getFileName());
        return dump;
    }

    @Test
    void aRunThatDivergesLeavesADumpThatReproducesIt() throws IOException {
        Path dump = fail();

        assertThat(canter("replay", dump, "--simulate", "--mode", "none")
                        .succeeds()
                        .out())
                .containsPattern("(?s)Detection step +(\\d+)\\R.*Reproduced at step \\1: .*diverged");
        assertThat(canter("replay", dump, "env.sim_dt=0.01", "--simulate", "--mode", "none")
                        .succeeds()
                        .out())
                .contains("Not reproduced");
        assertThat(canter("replay", dump, "--index", "4").err()).contains("the index = 4");
        assertThat(canter("replay", dump, "env.sim_td=1").err()).contains("env.sim_dt");
        canter("replay", run.resolve("config.yaml")).isRefused("not a whole NanGuard dump");
    }

    @Test
    @Tag("slow")
    void theSnapshotsAreRecordedBesideTheDump() throws IOException {
        Path dump = fail().toRealPath();

        assertThat(canter("replay", dump, "--mode", "record").succeeds().err()).contains("Recorded 4 frames");
        assertThat(Path.of(dump.toString().replace(".npz", ".mp4"))).isNotEmptyFile();
    }

    @Tag("slow")
    @Test
    @EnabledOnOs(OS.LINUX)
    void aWorkerProcessIsGuardedAndPinnedAndTheTrainerIsFreeAgainAfterwards() throws IOException {
        List<Integer> allowed = CpuConfinement.allowed();

        Path dump = fail("env.isolation=process", "env.cpu_ids=" + allowed.getLast());

        assertThat(NanDump.read(dump).origin().settings()).containsEntry("env.sim_dt", "2.0");
        JsonNode pinning =
                TestRuns.parse(Files.readString(run.resolve("manifest.json"))).findValue("cpu_pinning");
        assertThat(pinning).hasToString("{\"requested\":true,\"enabled\":true,\"disable_reason\":null}");
        assertThat(CpuConfinement.allowed()).isEqualTo(allowed);
    }

    @Test
    void cpuIdsSizeTheComputePoolAndMustBeAllowed() {
        String one = "env.cpu_ids=" + CpuConfinement.allowed().getFirst();

        canter("train", "reacher", "env.cpu_ids=99999", "--run-dir", run).isRefused("[99999]", "may use only");
        assertThat(canter("train", "reacher", one, "num_updates=1", "num_environments=2", "--run-dir", run)
                        .succeeds()
                        .err())
                .contains("threads: 1");
    }
}
