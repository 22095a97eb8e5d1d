<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <enum id="org.curbline.Curbline.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <schema id="org.curbline.Curbline" path="/org/curbline/Curbline/">
    <key name="window-size" type="(ii)">
      <default>(1600, 980)</default>
      <summary>The window's width and height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="style" enum="org.curbline.Curbline.Style">
      <default>'system'</default>
      <summary>Light or dark</summary>
    </key>
    <key name="show-arrows" type="b">
      <default>true</default>
      <summary>Show the direction and the ends of lines</summary>
    </key>
    <key name="show-neighbours" type="b">
      <default>true</default>
      <summary>Show the edges of neighbouring patches</summary>
    </key>
    <key name="show-problems" type="b">
      <default>true</default>
      <summary>Mark the problems that checking finds</summary>
    </key>
  </schema>
</schemalist>
