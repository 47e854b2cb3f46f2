package dev.canter.backends.window;

import dev.canter.env.scene.Camera;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.KeyListener;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.awt.event.WindowListener;

/** Collects mouse and key input on Swing's thread, for the playback loop to read on its own thread. */
final class WindowControls extends MouseAdapter {
    private static final double DEGREES_PER_PIXEL = 0.3;
    private static final double ZOOM_PER_NOTCH = 1.1;

    private int lastX;
    private int lastY;
    private int draggedX;
    private int draggedY;
    private double notches;
    private boolean paused;
    private volatile boolean closed;

    @Override
    public synchronized void mousePressed(MouseEvent event) {
        lastX = event.getX();
        lastY = event.getY();
    }

    @Override
    public synchronized void mouseDragged(MouseEvent event) {
        draggedX += event.getX() - lastX;
        draggedY += event.getY() - lastY;
        mousePressed(event);
    }

    @Override
    public synchronized void mouseWheelMoved(MouseWheelEvent event) {
        notches += event.getPreciseWheelRotation();
    }

    KeyListener keys() {
        return new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent event) {
                int key = event.getKeyCode();
                if (key == KeyEvent.VK_SPACE) togglePause();
                if (key == KeyEvent.VK_ESCAPE || key == KeyEvent.VK_Q) closed = true;
            }
        };
    }

    WindowListener closing() {
        return new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                closed = true;
            }
        };
    }

    /** Applies the dragging and scrolling since the last call to a camera. */
    synchronized Camera steer(Camera camera) {
        Camera moved = camera.orbit(
                Math.clamp(camera.camDistance() * Math.pow(ZOOM_PER_NOTCH, notches), 1e-3, 1e6),
                Math.clamp(camera.camElevation() - DEGREES_PER_PIXEL * draggedY, -90, 90),
                camera.camAzimuth() - DEGREES_PER_PIXEL * draggedX);
        draggedX = 0;
        draggedY = 0;
        notches = 0;
        return moved;
    }

    synchronized boolean isPaused() {
        return paused;
    }

    boolean isClosed() {
        return closed;
    }

    private synchronized void togglePause() {
        paused = !paused;
    }
}
