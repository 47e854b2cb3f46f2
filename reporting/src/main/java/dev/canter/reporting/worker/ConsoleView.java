package dev.canter.reporting.worker;

import dev.canter.reporting.RunStatus;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Progress and messages on the console: a redrawn bar on a terminal, and plain lines elsewhere. */
final class ConsoleView {
    private static final long REDRAW_NANOS = 100_000_000;
    private static final String CLEAR_LINE = "\r\u001b[K";
    // A terminal narrower than the bar then clips it instead of scrolling.
    private static final String WRAP_OFF = "\u001b[?7l";
    private static final String WRAP_ON = "\u001b[?7h";

    private final @Nullable PrintStream stream;
    private final boolean terminal;
    private final boolean unicode;
    private final OutputThread lane;
    private final ProgressSchedule pace = new ProgressSchedule();
    private String bar = "";
    private long drawnAt = System.nanoTime();

    ConsoleView(@Nullable PrintStream stream, boolean terminal, OutputThread lane) {
        this.stream = stream;
        this.terminal = terminal;
        this.unicode = stream != null && stream.charset().equals(StandardCharsets.UTF_8);
        this.lane = lane;
    }

    void line(String text) {
        String line = text + System.lineSeparator();
        print(bar.isEmpty() ? line : CLEAR_LINE + line + bar);
    }

    void tick(RunStatus status) {
        if (stream == null || !lane.isIdle()) return;
        if (!terminal) {
            if (pace.isDue()) line(StatusText.line(status));
        } else if (System.nanoTime() - drawnAt >= REDRAW_NANOS) {
            drawnAt = System.nanoTime();
            bar = WRAP_OFF + StatusText.bar(status, unicode) + WRAP_ON;
            print(CLEAR_LINE + bar);
        }
    }

    void finish(RunStatus status) {
        bar = "";
        line(terminal ? CLEAR_LINE + StatusText.bar(status, unicode) : StatusText.line(status));
    }

    private void print(String text) {
        PrintStream out = stream;
        if (out == null) return;
        lane.submit(List.of(() -> {
            out.print(text);
            out.flush();
        }));
    }
}
