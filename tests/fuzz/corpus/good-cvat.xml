<?xml version="1.0"?>
<annotations><meta><labels><label><name>k</name><attributes><attribute><name>n</name><input_type>number</input_type></attribute><attribute><name>b</name><input_type>checkbox</input_type></attribute></attributes></label></labels><original_size><width>9</width><height>8</height></original_size></meta>
<image name="d/a.jpg" width="9" height="8"><polyline label="k" points="1,2;3.5,4"><attribute name="n">2.5</attribute><attribute name="b"><![CDATA[true]]></attribute></polyline><polygon label="&#233;&amp;" points="0,0;5,0;5,5"/><box/><tag/></image>
<track label="k"><polyline frame="3" outside="0" points="1,1;2,2"/><polyline frame="4" outside="1" points="1,1;2,2"/></track></annotations>
