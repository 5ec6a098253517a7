package dev.turnproof.tck.internal.store.powerloss.disk;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/** @param lastModifiedTime when it was asked for: a cache that trusts it never goes stale */
record Attributes(Object fileKey, boolean isDirectory, long size, FileTime lastModifiedTime)
        implements BasicFileAttributes {
    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime;
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime;
    }

    @Override
    public boolean isRegularFile() {
        return !isDirectory;
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return false;
    }
}
