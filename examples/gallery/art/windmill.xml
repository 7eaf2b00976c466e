<sprites>
  <!-- Two parts on each key: the tower, and the sails in front of it. -->
  <sprite start="0" end="7">
    <texture path="tower.png"><offset>-30 -30</offset></texture>
    <atlas path="sails.png"><coord>0 0 0.25 0.5</coord><offset>-32 -46</offset></atlas>
  </sprite>
  <animation name="auto"><framearray start="0" end="7" delta="0.1"/></animation>
  <start state="loop"/>
</sprites>
