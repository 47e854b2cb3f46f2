package dev.canter.reporting.page;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a self-contained HTML page with the curves, timings, settings and videos of runs. Runs that differ only in
 * their seeds are drawn as one curve with a 95% confidence band.
 */
public final class ReportPage {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([\\w./-]+)}}");

    /** Recognises a page by the start of {@code page.html}, which must therefore stay the same in all releases. */
    public static final Replaceable EARLIER_PAGE =
            Replaceable.startingWith("<!doctype html>.*media-src data:\">\\s*<title>Canter</title>");

    private final String title;
    private final List<PageRun> runs = new ArrayList<>();

    public ReportPage(String title) {
        this.title = title;
    }

    /** Adds a run, whose settings are given by full key. */
    public ReportPage add(String name, Path runFolder, Map<String, Object> settings) {
        runs.add(new PageRun(name, runFolder, settings, new MetricsHistory(runFolder.resolve(RunFiles.METRICS))));
        return this;
    }

    /** Writes the page atomically, with the runs as they stand now. It replaces an earlier page, but no other file. */
    public void writeTo(Path file) throws IOException {
        write(file, false);
    }

    /** Like {@link #writeTo}, but writes a page that a browser reloads every few seconds. */
    public void writeLiveTo(Path file) throws IOException {
        write(file, true);
    }

    private void write(Path file, boolean live) throws IOException {
        for (PageRun run : runs) run.history().readNewLines();
        // With every "<" escaped, no name or setting can end the script element that holds the data.
        String data = RunFiles.JSON
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(PageData.of(title, runs, live))
                .replace("<", "\\u003c");
        String template = resource("page.html");
        var page = new StringBuilder();
        int copied = 0;
        for (Matcher placeholder = PLACEHOLDER.matcher(template); placeholder.find(); copied = placeholder.end()) {
            page.append(template, copied, placeholder.start());
            page.append(placeholder.group(1).equals("data") ? data : resource(placeholder.group(1)));
        }
        page.append(template, copied, template.length());
        OutputFiles.write(file, EARLIER_PAGE, OutputFiles.Content.of(page.toString()));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = ReportPage.class.getResourceAsStream(name)) {
            if (in == null) throw new IOException(name + " is missing from Canter's jar; build it with Maven");
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
