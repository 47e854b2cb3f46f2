package dev.canter.backends.window;

import dev.canter.env.play.Display;
import dev.canter.env.play.PlayWindow;
import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.swing.SwingUtilities;

/** Opens playback windows on the desktop that this JVM runs on. */
public final class SwingDisplay implements Display {
    @Override
    public Optional<String> obstacle() {
        try {
            if (GraphicsEnvironment.isHeadless()) {
                return Optional.of("there is no display (DISPLAY is not set, or this Java is headless)");
            }
            GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
            return Optional.empty();
        } catch (AWTError | LinkageError | HeadlessException e) {
            return Optional.of("the display cannot be used (" + e.getMessage() + ")");
        }
    }

    @Override
    public PlayWindow open(String title, int width, int height) {
        return CompletableFuture.supplyAsync(() -> new SwingWindow(title, width, height), SwingUtilities::invokeLater)
                .join();
    }
}
