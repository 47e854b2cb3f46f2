/** Using a trained policy in a Java program. That needs Java 17, no JVM option and no native code. */
package dev.canter.policy.deploy;
