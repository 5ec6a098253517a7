/** The providers' HTTP APIs, each as a translation between its JSON and the scripted model's requests and replies. */
@NullMarked
package dev.turnproof.tck.internal.runtime.script.provider;

import org.jspecify.annotations.NullMarked;
