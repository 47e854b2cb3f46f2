package dev.canter.reporting.worker;

import dev.canter.reporting.RunStatus;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints progress and messages on the console. Progress is a redrawn bar on a terminal, and plain lines elsewhere. */
final class ConsoleView {
    private static final long REDRAW_NANOS = 100_000_000;
    private static final String CLEAR_LINE = "\r\u001b[K";
    // With wrapping off, a terminal that is narrower than the bar clips it instead of scrolling.
    private static final String WRAP_OFF = "\u001b[?7l";
    private static final String WRAP_ON = "\u001b[?7h";

    private final @Nullable PrintStream stream;
    private final boolean terminal;
    private final boolean unicode;
    private final OutputThread thread;
    private final ProgressSchedule schedule = new ProgressSchedule();
    private String bar = "";
    private long drawnAt = System.nanoTime();

    ConsoleView(@Nullable PrintStream stream, boolean terminal, OutputThread thread) {
        this.stream = stream;
        this.terminal = terminal;
        this.unicode = stream != null && stream.charset().equals(StandardCharsets.UTF_8);
        this.thread = thread;
    }

    void printLine(String text) {
        String line = text + System.lineSeparator();
        print(bar.isEmpty() ? line : CLEAR_LINE + line + bar);
    }

    void showProgress(RunStatus status) {
        if (stream == null || !thread.isIdle()) return;
        if (!terminal) {
            if (schedule.isDue()) printLine(StatusText.line(status));
        } else if (System.nanoTime() - drawnAt >= REDRAW_NANOS) {
            drawnAt = System.nanoTime();
            bar = WRAP_OFF + StatusText.bar(status, unicode) + WRAP_ON;
            print(CLEAR_LINE + bar);
        }
    }

    void finish(RunStatus status) {
        bar = "";
        printLine(terminal ? CLEAR_LINE + StatusText.bar(status, unicode) : StatusText.line(status));
    }

    private void print(String text) {
        PrintStream out = stream;
        if (out == null) return;
        thread.submitOrDrop(List.of(() -> {
            out.print(text);
            out.flush();
        }));
    }
}
