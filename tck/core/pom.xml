<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.turnproof</groupId>
    <artifactId>turnproof-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>turnproof-tck</artifactId>
  <name>Turnproof test kit</name>
  <description>Conformance rules for conversation stores and runtimes, as JUnit contracts.</description>

  <properties>
    <module.name>dev.turnproof.tck</module.name>
    <!-- Shading must start from a fresh jar, not from its own last output. -->
    <maven.jar.forceCreation>true</maven.jar.forceCreation>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-scenarios</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
