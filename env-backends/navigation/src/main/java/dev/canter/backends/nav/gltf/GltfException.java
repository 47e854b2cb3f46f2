package dev.canter.backends.nav.gltf;

/** A problem in a scene's file. The reader that catches it adds the file's name, and reports it as bad input. */
final class GltfException extends RuntimeException {
    GltfException(String problem) {
        super(problem);
    }
}
