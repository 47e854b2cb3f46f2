package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class PlayIT {
    @RegisterExtension
    private final Processes processes = new Processes();

    @TempDir
    private Path run;

    @Test
    @EnabledOnOs(OS.LINUX)
    void withoutADisplayAutoRecordsAndInteractiveIsRefused() throws Exception {
        canter("train", TestRuns.TINY, "num_updates=1", "--run-dir", run).succeeds();
        processes
                .onDisplay("", "play", run, "--steps", 2, "--size", "32x32", "env.isolation=process")
                .endsWith(0);
        assertThat(run.resolve("videos/play-step-32.mp4")).isNotEmptyFile();
        assertThat(processes.onDisplay("", "play", run, "--mode", "interactive").endsWith(2))
                .contains("no display", "mode record");
    }

    @Test
    void workerProcessesScoreTheEpisodesThatAreNotFilmed() throws Exception {
        canter("train", TestRuns.TINY, "num_updates=1", "--run-dir", run).succeeds();
        String scores =
                canter("eval", run, "--episodes", 6, "--json").succeeds().out();
        List<String> inWorkers = List.of("env.isolation=process", "env.workers=1", "eval.video_height=32");
        assertThat(processes
                        .canter("eval", run, "--episodes", 6, "--json", "--video", inWorkers)
                        .endsWith(0))
                .contains(scores, "The video of episode 0");
    }

    @Test
    void aWindowPlaysPausesOrbitsZoomsAndCloses(@TempDir Path folder) throws Exception {
        try (var screen = new VirtualScreen(folder)) {
            canter("train", TestRuns.TINY, "num_updates=1", "--run-dir", run).succeeds();
            Processes.Child play = processes.onDisplay(screen.display(), "play", run, "--size", "320x240");
            screen.xdotool("search", "--sync", "--onlyvisible", "--name", "CartPole-v1");
            int picture = screen.look();
            for (int frame = 0; frame < 5; frame++) picture = screen.awaitChange(picture);

            screen.xdotool("mousemove", 100, 100, "key", "space");
            picture = screen.awaitRest();
            screen.xdotool("mousedown", 1, "mousemove", 200, 120, "mouseup", 1, "mousemove", 100, 100);
            screen.awaitChange(picture);
            picture = screen.awaitRest();
            screen.xdotool("click", 4);
            screen.awaitChange(picture);

            screen.xdotool("key", "Escape");
            assertThat(play.endsWith(0)).contains("Drag to orbit").doesNotContain("Exception");
            assertThat(run.resolve("videos")).doesNotExist();
        }
    }
}
