package dev.canter.backends.nav.gltf;

/** What is wrong with a scene, before the name of its file is added. */
final class Flaw extends RuntimeException {
    Flaw(String problem) {
        super(problem);
    }
}
