<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/vnd.las">
    <comment>LAS point cloud</comment>
    <magic>
      <match type="string" offset="0" value="LASF"/>
    </magic>
    <glob pattern="*.las"/>
  </mime-type>
  <mime-type type="application/vnd.laszip">
    <comment>Compressed LAS point cloud</comment>
    <sub-class-of type="application/vnd.las"/>
    <glob pattern="*.laz"/>
  </mime-type>
  <mime-type type="application/x-curbline-highway">
    <comment>Curbline highway work</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.highway"/>
  </mime-type>
</mime-info>
