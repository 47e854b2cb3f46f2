package dev.canter.backends.window;

import dev.canter.env.play.PlayWindow;
import dev.canter.env.play.RenderClosedException;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Frame;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.concurrent.CompletableFuture;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import org.jspecify.annotations.Nullable;

/** A window that shows the frames of a playback. It must be constructed on Swing's thread. */
final class SwingWindow implements PlayWindow {
    private final JFrame window;
    private final ImagePanel panel = new ImagePanel();
    private final WindowControls controls = new WindowControls();

    SwingWindow(String title, int width, int height) {
        window = new JFrame(title);
        panel.setPreferredSize(new Dimension(width, height));
        panel.addMouseListener(controls);
        panel.addMouseMotionListener(controls);
        panel.addMouseWheelListener(controls);
        window.addKeyListener(controls.keys());
        window.addWindowListener(controls.closing());
        window.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
        window.add(panel);
        window.pack();
        window.setLocationRelativeTo(null);
        window.setVisible(true);
    }

    @Override
    public void show(Frame frame) {
        if (controls.isClosed()) throw new RenderClosedException();
        var image = new BufferedImage(frame.width(), frame.height(), BufferedImage.TYPE_INT_RGB);
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        byte[] rgb = frame.rgb();
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (rgb[3 * i] & 0xff) << 16 | (rgb[3 * i + 1] & 0xff) << 8 | (rgb[3 * i + 2] & 0xff);
        }
        panel.image = image;
        panel.repaint();
    }

    @Override
    public Camera steer(Camera camera) {
        return controls.steer(camera);
    }

    @Override
    public boolean isPaused() {
        return controls.isPaused();
    }

    @Override
    public int width() {
        return Math.clamp(panel.getWidth(), 1, Frame.LARGEST_SIDE);
    }

    @Override
    public int height() {
        return Math.clamp(panel.getHeight(), 1, Frame.LARGEST_SIDE);
    }

    @Override
    public void close() {
        CompletableFuture.runAsync(window::dispose, SwingUtilities::invokeLater).join();
    }

    private static final class ImagePanel extends JComponent {
        private volatile @Nullable BufferedImage image;

        @Override
        protected void paintComponent(Graphics graphics) {
            BufferedImage latest = image;
            if (latest != null) graphics.drawImage(latest, 0, 0, getWidth(), getHeight(), null);
        }
    }
}
