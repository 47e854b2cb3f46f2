/** A policy as trainers and evaluators see it. Nothing here names a kernel, so another executor can stand behind it. */
package dev.canter.policy;
