package dev.canter.env.scene;

/** Turns scenes into pictures, for one thread at a time. {@code canter-env-render} provides one as a service. */
@FunctionalInterface
public interface Renderer extends AutoCloseable {
    /** Returns a new frame. */
    Frame render(Scene scene, int width, int height);

    @Override
    default void close() {}
}
